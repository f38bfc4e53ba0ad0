import { INPUTS } from "../../tetris/names.ts";
import type { Replay } from "./replay.ts";
import { stateOfBlock } from "./state.ts";

const DIGITS_PER_LINE = 64;

/** A replay as the text of a script, with a one-line comment at the top. */
export function writeScript({ block, changes, end }: Replay, title: string): string {
  const lines = [`# ${title.replace(/\s+/g, " ")}`];
  const state = stateOfBlock(block);
  for (let at = 0; at < state.length; at += DIGITS_PER_LINE) {
    lines.push(`state ${state.slice(at, at + DIGITS_PER_LINE)}`);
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
