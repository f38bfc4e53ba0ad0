// What two controllers tell each other. Every message repeats all of the sender's state, so any may
// be lost. docs/internals/bot-and-link.md has the layout and the reasoning.
import { clearFields } from "rdc-tetris/console";
import { ROWS } from "../../contract";
import { MAX_HIDDEN_ROWS } from "../../core/board";
import { game } from "../../core/game";
import { addAttack, cancel, incoming, oldestAttack, outgoing, roomIn } from "../attacks";
import { boardRow } from "../bot/board-row";
import { stack } from "../bot/stack";
import { forgetFrame, heard, heardRow, MARK, putRow, ROWS_IN_BAND, sendMessage } from "./frame";
import { sent } from "./frame";

const SEND_EVERY_MS = 80;
const SILENCE_MS = 3000;
const BANDS = ROWS / ROWS_IN_BAND;
const NAME_BITS = 0x7f7f;

export enum Status {
  /** Flips with each attack taken, which acknowledges it. */
  Taken = 1 << 0,
  /** In no match yet. */
  Seeking = 1 << 1,
  Paused = 1 << 2,
  /** Has heard nothing for SILENCE_MS. */
  Deaf = 1 << 3,
}

@unmanaged
class Link {
  clockMs: i32;
  dueAtMs: i32;
  heardAtMs: i32;
  /** Each side takes a new name for each match. 0 is nobody. */
  name: i32;
  theirName: i32;
  /** Of the Status bits, Taken and Seeking. */
  status: i32;
  theirStatus: i32;
  theirEnding: i32;
  /** They have restarted or lost power, so no more will be heard of this match. */
  theyLeft: bool;
}
export const link = changetype<Link>(memory.data(offsetof<Link>(), 4));

export function beginSeeking(seed: i32): void {
  clearFields(link);
  forgetFrame();
  takeName(seed);
  link.status = Status.Seeking;
}

function takeName(bits: i32): void {
  link.name = (bits & NAME_BITS) | 1;
}

export function isSeeking(): bool {
  return (link.status & Status.Seeking) != 0;
}

export function isDeaf(): bool {
  return link.clockMs - link.heardAtMs >= SILENCE_MS;
}

/** One millisecond. With `isBusy` a message that is due waits for the next. */
export function speak(paused: bool, ending: i32, isBusy: bool): void {
  // The last match's ending stays in the message, for a side that has yet to hear of it.
  if (!isSeeking()) sent.ending = <u8>ending;
  if (++link.clockMs < link.dueAtMs || isBusy) return;
  link.dueAtMs = link.clockMs + SEND_EVERY_MS;
  const band = (sent.band + 1) % BANDS;
  sent.from = <u16>link.name;
  sent.to = <u16>link.theirName;
  sent.status = <u8>(link.status | (i32(paused) * Status.Paused) | (i32(isDeaf()) * Status.Deaf));
  sent.attack = <u8>((oldestAttack(outgoing) << 1) | (link.theirStatus & Status.Taken));
  sent.band = <u8>band;
  for (let index = 0; index < ROWS_IN_BAND; index++) putRow(index, boardRow(rowOf(band, index)));
  sendMessage();
}

function rowOf(band: i32, index: i32): i32 {
  return MAX_HIDDEN_ROWS + band * ROWS_IN_BAND + index;
}

/** Acts on the message just heard. */
export function listen(): void {
  const from = <i32>heard.from;
  if (from == link.name) {
    // An echo, or a twin with the same seed, whose clock will lead it to another name. Names count
    // upwards, with a carry across the mark's bit, so an old echo never answers the new one.
    if (!isSeeking()) return;
    takeName((from | MARK) + 2 * (1 + (link.clockMs % 61)));
    // In a rematch their clocks may agree, so their seeds must part too.
    game.nextSeed += link.name;
    return;
  }
  if (link.status & heard.status & Status.Seeking) {
    link.theirName = from;
    link.heardAtMs = link.clockMs;
    sent.ending = 0;
  }
  const isOurs = from == link.theirName && <i32>heard.to == link.name;
  if (isOurs) link.status &= ~Status.Seeking;
  if (isSeeking() || link.theyLeft) return;

  link.theirEnding |= heard.ending;
  link.theyLeft = !isOurs;
  if (isOurs) followMatch();
}

function followMatch(): void {
  link.heardAtMs = link.clockMs;
  if ((heard.status ^ link.theirStatus) & Status.Taken) cancel(outgoing, oldestAttack(outgoing));
  link.theirStatus = heard.status;
  const rows = (<i32>heard.attack) >> 1;
  if (rows && rows <= roomIn(incoming) && !((heard.attack ^ link.status) & Status.Taken)) {
    addAttack(incoming, rows);
    link.status ^= Status.Taken;
  }
  for (let index = 0; index < ROWS_IN_BAND; index++) {
    stack[rowOf(heard.band % BANDS, index)] = heardRow(index);
  }
}
