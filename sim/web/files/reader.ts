import type { InputChange, ReplayEvent } from "../../console/script/replay.ts";
import { CARTS, READER } from "../embedded.ts";
import type { ReadAnswer, Reading, ReadRequest } from "./reader-worker.ts";

let address: string | undefined;

/** Reads a script or a capture with the command's own reader, off the page's thread. */
export function readInWorker(file: Uint8Array<ArrayBuffer>, game?: number): Promise<Reading> {
  address ??= URL.createObjectURL(new Blob([READER], { type: "text/javascript" }));
  const worker = new Worker(address);
  const changes: InputChange[] = [];
  const events: ReplayEvent[] = [];
  return new Promise<Reading>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<ReadAnswer>) => {
      if ("refusal" in data) return resolve(data);
      if ("script" in data)
        return resolve({ ...data, script: { ...data.script, changes, events } });
      changes.push(...data.changes);
      events.push(...data.events);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage({ carts: CARTS, file, game } satisfies ReadRequest, [file.buffer]);
  }).finally(() => worker.terminate());
}
