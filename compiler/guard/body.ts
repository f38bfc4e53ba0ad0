// The pieces from which the guard writes a function.
import type { Cause } from "../cart-info.ts";
import { NO_VALUE, Op } from "../wasm/reader.ts";
import { joined, signed, unsigned } from "../wasm/writer.ts";

export const local = (index: number): number[] => [Op.LocalGet, ...unsigned(index)];
export const constant = (value: number): number[] => [Op.Const, ...signed(value)];
export const get = (global: number): number[] => [Op.GlobalGet, ...unsigned(global)];
export const set = (global: number): number[] => [Op.GlobalSet, ...unsigned(global)];
export const add = (global: number, value: number): number[] =>
  joined([get(global), constant(value), Op.Add, set(global)]);

/** The source line of the code from `offset` on. The library and the guard's functions have none. */
export interface LineStart {
  offset: number;
  place?: string;
}

/** One function's new code, and what a trap at each offset in it means. */
export class Body {
  readonly bytes: number[] = [];
  readonly marks: { offset: number; place?: string; cause?: Cause }[] = [];
  readonly lines: LineStart[] = [{ offset: 0 }];

  /** All that is put from now on belongs to this line. The first line has what came before it too. */
  beginLine(place?: string): void {
    const last = this.lines.at(-1)!;
    if (!last.place) last.place = place;
    else if (place !== last.place) this.lines.push({ offset: this.bytes.length, place });
  }

  put(...parts: (number | number[])[]): void {
    joined(parts).forEach((byte) => this.bytes.push(byte));
  }

  mark(place?: string, cause?: Cause): void {
    this.marks.push({ offset: this.bytes.length, place, cause });
  }

  trapIfLess(left: number[], right: number[], cause: Cause, place?: string): void {
    this.put(left, right, Op.LessThan, Op.If, NO_VALUE);
    this.mark(place, cause);
    this.put(Op.Unreachable, Op.End);
  }
}
