// What modes, settings and pieces share: they are an enum whose members are the rows of a table.
import { Font } from "../../../assembly/console/contract.ts";
import { refuse } from "../../../compiler/problems.ts";
import { type Declaration, DeclaredTable, wholeNumber } from "./declaration.ts";
import { type DeclaredFile, Group } from "./read.ts";
import { type Text, textOf } from "./text.ts";

/** A checked declaration, as the cart will read it. */
export type Row = Record<string, number | boolean | number[] | Text>;

export const HELP_ROOM = { font: Font.Small, letters: 30 };

/** An enum's numbers by name. */
export function membersOf(file: DeclaredFile, name: string): Record<string, number> {
  const fields = [...groupIn(file, name).fields];
  return Object.fromEntries(fields.map(([member, { value }]) => [member, value as number]));
}

export function groupIn({ names, path }: DeclaredFile, name: string): Group {
  const { value } = names.get(name) ?? {};
  return value instanceof Group ? value : refuse(path, `Tetris needs ${name} in this file.`);
}

/** `released` are the names whose numbers saves rely on, and `limit` how many they have room for. */
export function declarationsOf(
  file: DeclaredFile,
  kind: "Mode" | "Setting" | "Piece",
  released: readonly string[],
  limit: number,
): Declaration[] {
  const [noun, tableName] = [kind.toLowerCase(), `${kind.toUpperCase()}_TABLE`];
  const table = file.names.get(tableName)?.value;
  if (!(table instanceof DeclaredTable))
    refuse(file.path, `Tetris needs ${tableName} in this file.`);
  const members = groupIn(file, kind).fields;
  [...members].forEach(([name, { place }], number) => {
    if (table.rows[number]?.name !== name) {
      refuse(place, `write it like the ones above it: ${name} = ${tableName}.add({ ... }),`);
    }
    if (!/^[A-Z][A-Za-z0-9]*$/.test(name)) {
      refuse(place, `a ${noun}'s name is English letters and digits, and begins with a capital.`);
    }
    if (number < released.length && name !== released[number]) {
      refuse(
        place,
        `${released[number]} must stay here, because saves know a ${noun} by its place in this ` +
          `list. Add a new ${noun} at the end, after ${released.at(-1)}.`,
      );
    }
    if (number >= limit)
      refuse(place, `there can be at most ${limit}, because a save has no room for more.`);
  });
  const missing = released[members.size];
  if (missing) refuse(file.names.get(kind)!.place, `${missing} must stay, because saves know it.`);
  return table.rows;
}

/** The fields that a copy has added to the class. Each must be of the same kind as its default. */
export function addedFields(declaration: Declaration, known: string[]): Row {
  const row: Row = {};
  for (const [field, { value: usual, place }] of declaration.defaults) {
    if (["name", "has"].includes(field)) refuse(place, `the name "${field}" is taken.`);
    if (known.includes(field)) continue;
    const given = declaration.given(field);
    if (typeof usual === "string") row[field] = textOf(field, given, HELP_ROOM);
    else if (typeof usual === "number") row[field] = wholeNumber(field, given);
    else if (Array.isArray(usual)) {
      row[field] = declaration.list(field).map((entry) => wholeNumber(field, entry));
    } else if (typeof given.value === "boolean") row[field] = given.value;
    else refuse(given.place, `${field} must be true or false.`);
  }
  return row;
}
