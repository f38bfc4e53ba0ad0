// One mode, setting or piece as it was written, with the means to refuse any field at its own line.
import { refuse } from "../../../compiler/problems.ts";

export type Value = number | string | boolean | Given[];
export interface Given {
  value: Value;
  /** Like `declared/modes.ts:95`. */
  place: string;
}
export type Fields = Map<string, Given>;

export function shown(value: Value): string {
  if (!Array.isArray(value)) return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  return `[${value.map((entry) => shown(entry.value)).join(", ")}]`;
}

/** `what` names the value in the message. */
export function wholeNumber(
  what: string,
  given: Given,
  lowest = -(2 ** 31),
  highest = 2 ** 31 - 1,
): number {
  const { value, place } = given;
  if (!Number.isInteger(value))
    refuse(place, `${what} must be a whole number, but is ${shown(value)}.`);
  const number = value as number;
  if (number >= lowest && number <= highest) return number;
  const [from, to] = [lowest, highest].map((limit) => limit.toLocaleString("en"));
  return refuse(place, `${what} must be from ${from} to ${to}, but is ${number}.`);
}

export class Declaration {
  /** Its own, then those of the row that it is `like`, and then the defaults. */
  readonly fields: Fields;

  constructor(
    readonly name: string,
    readonly number: number,
    readonly place: string,
    readonly own: Fields,
    readonly defaults: Fields,
  ) {
    this.fields = new Map(own);
  }

  given(field: string): Given {
    return this.fields.get(field) ?? refuse(this.place, `Tetris needs the field ${field}.`);
  }

  whole(field: string, lowest?: number, highest?: number): number {
    return wholeNumber(field, this.given(field), lowest, highest);
  }

  list(field: string): Given[] {
    const { value, place } = this.given(field);
    if (Array.isArray(value)) return value;
    const example = field === "pieces" ? "Piece.I, Piece.O" : shown(value);
    return refuse(place, `${field} must be a list in square brackets, like [${example}].`);
  }

  /** For fields that do not go together: at the first of them that this declaration gives itself. */
  refuse(fields: string[], message: string): never {
    const own = fields.map((field) => this.own.get(field)).find(Boolean);
    return refuse(own?.place ?? this.place, message);
  }
}

export class DeclaredTable {
  readonly rows: Declaration[] = [];
  readonly defaults: Fields = new Map();

  /** Gives the row's number. */
  add(name: string, place: string, own: Fields): number {
    const row = new Declaration(name, this.rows.length, place, own, this.defaults);
    for (const [field, { place }] of row.own) {
      if (this.defaults.has(field)) continue;
      refuse(
        place,
        `there is no field ${field}. There are ${[...this.defaults.keys()].join(", ")}.`,
      );
    }
    const like = row.own.get("like");
    const model = like && this.rows[like.value as number];
    if (like && !model) refuse(like.place, "like must name an earlier mode, as in like: Sprint.");
    for (const [field, usual] of this.defaults) {
      const inherited = typeof usual.value === "string" ? undefined : model?.fields.get(field);
      if (!row.own.has(field)) row.fields.set(field, inherited ?? usual);
    }
    return this.rows.push(row) - 1;
  }
}
