import { Report, send, text } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";

let ms = 0;

export function step(): i32 {
  ms++;
  if (ms == 20000) send("alive");
  return ms % 16 ? 0 : Report.Redraw;
}

export function draw(): void {
  text(8, 8, "Frame " + (ms / 16).toString());
}
