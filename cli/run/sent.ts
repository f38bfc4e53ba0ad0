// What a cart sent, as messages with their times.
import { quoteBytes } from "../../sim/console/script/serial.ts";
import type { Played } from "./hosts.ts";

const LINE_FEED = 10;

export interface Message {
  /** The step of its first byte. */
  at: number;
  bytes: number[];
}

/** A message ends with a line feed, or with a step in which nothing is sent. */
export function messagesOf({ sent, sentAt }: Pick<Played, "sent" | "sentAt">): Message[] {
  const messages: Message[] = [];
  sent.forEach((byte, index) => {
    const goesOn = sent[index - 1] !== LINE_FEED && sentAt[index] - sentAt[index - 1] <= 1;
    if (goesOn) messages.at(-1)!.bytes.push(byte);
    else messages.push({ at: sentAt[index], bytes: [byte] });
  });
  return messages;
}

export const messageLine = ({ at, bytes }: Message): string => `at ${at} sent ${quoteBytes(bytes)}`;

export const messageJson = ({ at, bytes }: Message): object => ({
  at,
  text: Buffer.from(bytes).toString("latin1"),
});
