import { INPUTS } from "../names.ts";
import type { Replay } from "./replay.ts";

const STATE_BYTES_PER_LINE = 32;

/** A replay as the text of a script, with a one-line comment at the top. */
export function writeScript({ block, changes, end }: Replay, title: string): string {
  const lines = [`# ${title.replace(/\s+/g, " ")}`];
  const used = block.subarray(0, block.findLastIndex((byte) => byte !== 0) + 1);
  for (let at = 0; at < used.length; at += STATE_BYTES_PER_LINE) {
    const bytes = [...used.subarray(at, at + STATE_BYTES_PER_LINE)];
    lines.push(`state ${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`);
  }

  let down = 0;
  for (const { at, inputs } of changes) {
    for (const [name, bit] of INPUTS) {
      if ((down ^ inputs) & bit)
        lines.push(`at ${at} ${inputs & bit ? "press" : "release"} ${name}`);
    }
    down = inputs;
  }
  if (end) lines.push(`at ${end} end`);
  return `${lines.join("\n")}\n`;
}
