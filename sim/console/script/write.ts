import { INPUTS } from "../names.ts";
import { stateOfBlock } from "./hex.ts";
import type { Replay, ReplayEvent } from "./replay.ts";
import { quoteBytes } from "./serial.ts";

const DIGITS_PER_LINE = 64;
const BYTES_PER_LINE = 64;
const TITLE_MARK = "rdc-tetris: ";

/** The first line of a downloaded game, with the score if it states one. */
export const DOWNLOAD_TITLE = /^\s*#\s*rdc-tetris:(?:.*,\s*score\s+(-?\d+))?/i;

/** A replay as the text of a script. The title is that of its Outcome. */
export function writeScript(replay: Replay, title: string): string {
  const { block, seed, changes, events = [], end } = replay;
  const lines = [`# ${TITLE_MARK}${title.replace(/\s+/g, " ")}`];
  if (seed !== undefined) lines.push(`seed ${seed >>> 0}`);
  const state = stateOfBlock(block);
  for (let at = 0; at < state.length; at += DIGITS_PER_LINE) {
    lines.push(`state ${state.slice(at, at + DIGITS_PER_LINE)}`);
  }

  let down = 0;
  for (const event of [...events, ...changes].sort((a, b) => a.at - b.at)) {
    const isChange = "inputs" in event;
    for (const words of isChange ? presses(down, event.inputs) : arrivals(event)) {
      lines.push(`at ${event.at} ${words}`);
    }
    if (isChange) down = event.inputs;
  }
  if (end) lines.push(`at ${end} end`);
  return `${lines.join("\n")}\n`;
}

function* presses(before: number, after: number): Generator<string> {
  for (const [name, bit] of INPUTS) {
    if ((before ^ after) & bit) yield `${after & bit ? "press" : "release"} ${name}`;
  }
}

function* arrivals({ sticks, bytes = [] }: ReplayEvent): Generator<string> {
  for (let at = 0; at < bytes.length; at += BYTES_PER_LINE) {
    yield `receive ${quoteBytes(bytes.slice(at, at + BYTES_PER_LINE))}`;
  }
  if (sticks) yield `sticks ${sticks.join(" ")}`;
}
