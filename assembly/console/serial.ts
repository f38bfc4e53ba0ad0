// A queue for the serial port. The compiler exports its `transmit`, unless the cart has its own.
import { Bytes } from "./arrays";
import { Hooks } from "./hooks";

const QUEUE_BYTES = 128;

class Queue {
  @lazy static readonly bytes: Bytes = changetype<Bytes>(memory.data(QUEUE_BYTES));
  @lazy static put: i32 = 0;
  @lazy static taken: i32 = 0;
}

/** False if the queue is full, and the byte is lost. The wire takes 11 a millisecond. */
export function sendByte(byte: i32): bool {
  if (Hooks.never) transmit();
  if (Queue.put - Queue.taken == QUEUE_BYTES) return false;
  Queue.bytes[Queue.put++ & (QUEUE_BYTES - 1)] = byte;
  return true;
}

/** Sends all of an ASCII text or, if the queue has no room for that, none of it. */
export function send(text: string): bool {
  if (text.length > QUEUE_BYTES - (Queue.put - Queue.taken)) return false;
  for (let index = 0; index < text.length; index++) sendByte(text.charCodeAt(index));
  return true;
}

export function transmit(): i32 {
  return Queue.put == Queue.taken ? -1 : Queue.bytes[Queue.taken++ & (QUEUE_BYTES - 1)];
}
