import { Playback } from "../../sim/console/playback.ts";
import { notesAfter, readScript } from "../../sim/console/script/read.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadDialect } from "../../cli/load-tetris.ts";

export const dialect = loadDialect();

export const read = (text: string | Uint8Array, game?: number) =>
  readScript(typeof text === "string" ? Buffer.from(text) : text, dialect, game);

function play(text: string | Uint8Array, game?: number) {
  const script = read(text, game);
  const cart = dialect.cartFor(script.block);
  const playback = new Playback(cart, script);
  playback.runTo(Infinity);
  return { script, cart, mismatch: playback.scores.mismatch };
}

export const resultOfScript = (text: string | Uint8Array, game?: number) =>
  resultOf(play(text, game).cart);

/** All that the page and the command would say of it. */
export function notesOf(text: string | Uint8Array, game?: number) {
  const { script, mismatch } = play(text, game);
  return [...script.notes, ...notesAfter(script, dialect), ...(mismatch ? [mismatch] : [])];
}

export const SAMPLE = `# a comment
mode marathon          # and another
seed 7
level 3
pieces T I O
row XXXX..XXXX
active T 1 3 15
setting repeat-delay 100
at 100 press button6
at 130 release button6
at 200 press hard
at 2000 end
`;
