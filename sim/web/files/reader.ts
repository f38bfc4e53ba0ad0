import type { InputChange, ReplayEvent, Script } from "../../console/script/replay.ts";
import { UserError } from "../../console/user-error.ts";
import { CARTS, READER } from "../embedded.ts";
import type { ReadAnswer, ReadRequest } from "./reader-worker.ts";

let address: string | undefined;

/** Reads a script or a capture with the command's own reader, off the page's thread. */
export function readInWorker(file: Uint8Array<ArrayBuffer>): Promise<Script> {
  address ??= URL.createObjectURL(new Blob([READER], { type: "text/javascript" }));
  const worker = new Worker(address);
  const changes: InputChange[] = [];
  const events: ReplayEvent[] = [];
  return new Promise<Script>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<ReadAnswer>) => {
      if ("refusal" in data) return reject(new UserError(data.refusal));
      if ("script" in data) return resolve({ ...data.script, changes, events });
      changes.push(...data.changes);
      events.push(...data.events);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage({ carts: CARTS, file } satisfies ReadRequest, [file.buffer]);
  }).finally(() => worker.terminate());
}
