// The framing of ST's stlink-server, which OpenOCD speaks after `hla_stlink_backend tcp PORT`.
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { Violation } from "../violation.ts";
import { littleEndian } from "../../../compiler/pack/encodings.ts";
import { Unplugged, VENDOR_ID, type VirtualStLink } from "./st-link.ts";

enum Request {
  Refresh,
  CountDevices,
  DescribeDevice,
  Open,
  Close,
  Transfer,
  Version,
}
/** By Request. A transfer to the probe is followed by its data. */
const REQUEST_BYTES = [2, 1, 8, 8, 8, 32, 4];
const TRANSFER = { command: 8, direction: 24, length: 28, data: 32 };
const TO_PROBE = 0;
const OK = 1;
const DEVICE = 1;
const API_VERSION = 1;
const SERIAL_BYTES = 32;

const words = (...values: number[]): number[] => values.flatMap((value) => littleEndian(value));

/** The length of the request at the front, as far as the bytes so far can tell. */
function lengthOf(bytes: Buffer): number {
  const head = REQUEST_BYTES[bytes[0]];
  if (!head) throw new Violation(`The server's request ${bytes[0]} is not modelled`);
  const hasData =
    bytes[0] === Request.Transfer && bytes.length >= head && bytes[TRANSFER.direction] === TO_PROBE;
  return hasData ? head + bytes.readUInt32LE(TRANSFER.length) : head;
}

function transfer(probe: VirtualStLink, request: Buffer): number[] {
  const length = request.readUInt32LE(TRANSFER.length);
  probe.send(request.subarray(TRANSFER.command, TRANSFER.direction));
  if (length === 0) return [];
  if (request[TRANSFER.direction] !== TO_PROBE) return [...probe.receive(length)];
  probe.send(request.subarray(TRANSFER.data));
  return [];
}

function answer(probe: VirtualStLink, request: Buffer): number[] {
  switch (request[0]) {
    case Request.Version:
      return words(API_VERSION, 1, 0, 0);
    case Request.CountDevices:
      return words(Number(probe.isPluggedIn));
    case Request.DescribeDevice: {
      const serial = Buffer.from("VIRTUAL".padEnd(SERIAL_BYTES, "\0"));
      const isInUse = 0;
      const ids = VENDOR_ID | (probe.model.productId << 16);
      return [...words(OK, DEVICE), ...serial, ...words(ids), isInUse];
    }
    case Request.Open:
      return words(OK, DEVICE);
    case Request.Transfer:
      return [...words(OK), ...transfer(probe, request)];
    default:
      return words(OK);
  }
}

export interface ProbeServer {
  port: number;
  /** Rejects with the Violation, if a client was cut off for one. */
  close(): Promise<void>;
}

/** Serves the probe on a free port of this machine's loopback address. */
export async function serveOnLoopback(probe: VirtualStLink): Promise<ProbeServer> {
  const sockets: Socket[] = [];
  let failure: unknown;
  const server = createServer({ noDelay: true }, (socket) => {
    let pending = Buffer.alloc(0);
    sockets.push(socket);
    socket.on("error", () => socket.destroy());
    socket.on("data", (chunk) => {
      pending = Buffer.concat([pending, chunk]);
      try {
        while (pending.length > 0 && pending.length >= lengthOf(pending)) {
          const request = pending.subarray(0, lengthOf(pending));
          pending = pending.subarray(request.length);
          socket.write(Uint8Array.from(answer(probe, request)));
        }
      } catch (error) {
        if (!(error instanceof Unplugged)) failure ??= error;
        socket.destroy();
      }
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
      if (failure) throw failure;
    },
  };
}
