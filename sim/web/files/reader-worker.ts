// The worker's side of reading a file, which may take seconds.
import type { Dialect } from "../../console/script/dialect.ts";
import { countGames, readScript } from "../../console/script/read.ts";
import type { InputChange, ReplayEvent, Script } from "../../console/script/replay.ts";
import { UserError } from "../../../compiler/user-error.ts";

/** The page unpacks one message at a time, and a long one would freeze it. */
const ITEMS_IN_A_MESSAGE = 20_000;

export interface ReadRequest {
  carts: Uint8Array<ArrayBuffer>[];
  file: Uint8Array;
  /** Of a capture; the last by default. */
  game?: number;
}

export type Reading = { games: number } & ({ script: Script } | { refusal: string });

/** The reading comes last, without the lists that came before it. */
export type ReadAnswer = { changes: InputChange[]; events: ReplayEvent[] } | Reading;

export function serveReading(dialectOf: (modules: WebAssembly.Module[]) => Dialect): void {
  const answer = (message: ReadAnswer): void => postMessage(message);
  addEventListener("message", ({ data: { carts, file, game } }: MessageEvent<ReadRequest>) => {
    const games = countGames(file);
    try {
      const dialect = dialectOf(carts.map((wasm) => new WebAssembly.Module(wasm)));
      const { changes, events = [], ...rest } = readScript(file, dialect, game);
      for (let at = 0; at < Math.max(changes.length, events.length); at += ITEMS_IN_A_MESSAGE) {
        const end = at + ITEMS_IN_A_MESSAGE;
        answer({ changes: changes.slice(at, end), events: events.slice(at, end) });
      }
      answer({ games, script: { ...rest, changes: [] } });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      answer({ games, refusal: error.message });
    }
  });
}
