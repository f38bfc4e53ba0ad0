// Link's one message, and how it crosses a wire that also carries logs and a robot's chatter.
// A frame is START and then the message's bytes, which hold seven bits each and are sent with the
// eighth set. Text is therefore no part of any frame, wherever it falls.
import { Bytes, Shorts, Words } from "rdc-tetris/console";

/** Begins the check, so that frames of another version fail it. */
const VERSION = 1;
const START = 0x02;
export const MARK = 0x80;
const SEVEN_BITS = 0x7f7f7f7f;
export const ROWS_IN_BAND = 4;

/** A band of the board's rows follows these fields, and then the check. */
@unmanaged
class Message {
  from: u16;
  to: u16;
  status: u8;
  ending: u8;
  attack: u8;
  band: u8;
}
const ROWS_AT = offsetof<Message>();
const CHECKED_WORDS = (ROWS_AT + 2 * ROWS_IN_BAND) / 4;
const MESSAGE_BYTES = 4 * (CHECKED_WORDS + 1);

const SENT = memory.data(MESSAGE_BYTES, 4);
const HEARD = memory.data(MESSAGE_BYTES, 4);
export const sent = changetype<Message>(SENT);
export const heard = changetype<Message>(HEARD);

@unmanaged
class Wire {
  /** What is left of the frame going out, its START included. No step reads it. */
  unsent: i32;
  /** What is missing of the frame coming in; 0 between frames. */
  unheard: i32;
}
const wire = changetype<Wire>(memory.data(offsetof<Wire>(), 4));

export function putRow(index: i32, row: i32): void {
  changetype<Shorts>(SENT + ROWS_AT)[index] = row + (row & -MARK);
}

export function heardRow(index: i32): i32 {
  const halves = changetype<Shorts>(HEARD + ROWS_AT)[index];
  return halves - (halves >> 8) * MARK;
}

function checkOf(message: usize): i32 {
  let hash = VERSION;
  for (let index = 0; index < <i32>CHECKED_WORDS; index++) {
    hash = (hash ^ changetype<Words>(message)[index]) * 0x85ebca6b;
    hash ^= hash >>> 15;
  }
  return hash & SEVEN_BITS;
}

export function sendMessage(): void {
  changetype<Words>(SENT)[CHECKED_WORDS] = checkOf(SENT);
  wire.unsent = 1 + MESSAGE_BYTES;
}

/** -1 if there is none. */
export function nextByte(): i32 {
  if (!wire.unsent) return -1;
  const index: i32 = MESSAGE_BYTES - wire.unsent--;
  return index < 0 ? START : changetype<Bytes>(SENT)[index] | MARK;
}

export function forgetFrame(): void {
  wire.unheard = 0;
}

export enum Heard {
  /** The byte is no part of a frame, and has changed nothing. */
  Nothing,
  Part,
  Message,
}

export function hearByte(byte: i32): Heard {
  if (byte == START) {
    wire.unheard = MESSAGE_BYTES;
    return Heard.Part;
  }
  if (byte < MARK || !wire.unheard) return Heard.Nothing;
  changetype<Bytes>(HEARD)[MESSAGE_BYTES - wire.unheard--] = byte - MARK;
  const isWhole = !wire.unheard && changetype<Words>(HEARD)[CHECKED_WORDS] == checkOf(HEARD);
  return isWhole ? Heard.Message : Heard.Part;
}
