// The two forms that a declaration takes. The files in this folder are data: the compiler checks
// them, and makes of them the tables that tables.d.ts describes.
import { Colour, Font } from "rdc-tetris/console";

export type AnyColour = Colour | string;

/** Its rows are the members of an enum, so that a name, its number and its values stand together. */
export class Table<Row extends object> {
  readonly rows: Row[] = [];

  /** `blank` holds what a row leaves out, unless the row is `like` an earlier one. */
  constructor(private readonly blank: Row) {}

  get count(): number {
    return this.rows.length;
  }

  /** Gives the row's number. */
  add(fields: { [Field in keyof Row]?: Row[Field] }): number {
    const { like = -1 } = fields as { like?: number };
    return this.rows.push({ ...(this.rows[like] || this.blank), ...fields }) - 1;
  }
}

/** A place on the screen. */
export interface Room {
  font: Font;
  /** In one line. */
  letters: number;
  /** A text with fewer gets empty lines on top, so that it covers the one before. */
  lines?: number;
}

/** Texts that must fit a place. The code gets each as a Text to `print`. */
export declare function words<Name extends string>(
  room: Room,
  texts: { [Each in Name]: string },
): { [Each in Name]: number };
