import { Playback } from "../../sim/console/playback.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { loadCart } from "../../tools/load-cart.ts";

const cart = loadCart();

export const read = (text: string | Uint8Array, game?: number) =>
  readScript(typeof text === "string" ? Buffer.from(text) : text, cart, game);

export function resultOfScript(text: string | Uint8Array, game?: number) {
  new Playback(cart, read(text, game)).runTo(Infinity);
  return resultOf(cart);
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
