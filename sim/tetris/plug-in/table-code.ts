// Writes checked rows as AssemblyScript, each field in the fewest bytes that hold all of its values.
import type { Row } from "./rows.ts";
import { Text } from "./text.ts";

const TYPES = [
  { name: "u8", bytes: 1, lowest: 0, highest: 0xff },
  { name: "i8", bytes: 1, lowest: -0x80, highest: 0x7f },
  { name: "u16", bytes: 2, lowest: 0, highest: 0xffff },
  { name: "i16", bytes: 2, lowest: -0x8000, highest: 0x7fff },
  { name: "i32", bytes: 4, lowest: -Infinity, highest: Infinity },
];
const ADDRESS = TYPES[2];

function typeFor(values: number[]): (typeof TYPES)[number] {
  return TYPES.find(({ lowest, highest }) => values.every((it) => it >= lowest && it <= highest))!;
}

/** Nothing in this code takes memory unless the cart uses it. */
export class TableCode {
  private readonly lines: string[] = [];
  /** The name of each text's or list's constant, by its code. Equal ones share it. */
  private readonly data = new Map<string, string>();
  private readonly listEntry: (typeof TYPES)[number];

  /** `rows` are all that will be added, since every list has entries of one type. */
  constructor(rows: Row[]) {
    const lists = rows.flatMap((row) => Object.values(row).filter((it) => Array.isArray(it)));
    this.listEntry = typeFor(lists.flatMap((list) => [list.length, ...list]));
    const { name, bytes } = this.listEntry;
    this.add(`@unmanaged export class List { entry(position: i32): i32 {
      const at = changetype<usize>(this);
      return load<${name}>(at + min(position, <i32>load<${name}>(at)) * ${bytes});
    } }`);
  }

  add(code: string): void {
    this.lines.push(code);
  }

  addConstants(constants: Record<string, number | boolean>): void {
    for (const [name, value] of Object.entries(constants))
      this.add(`export const ${name} = ${value};`);
  }

  /** The constant that holds its address. */
  addressOf(value: Text | number[]): string {
    const code =
      value instanceof Text
        ? `memory.data<u8>([${[...value.bytes, 0]}])`
        : `memory.data<${this.listEntry.name}>([${[value.length, ...value]}])`;
    if (!this.data.has(code)) {
      this.data.set(code, `DATA_${this.data.size}`);
      this.add(`@lazy export const ${this.data.get(code)} = <u16>${code};`);
    }
    return this.data.get(code)!;
  }

  /** `name(index)` gives the entry. A list that only counts upwards takes no memory. */
  addLookUp(name: string, entries: (number | undefined)[]): void {
    const counts = entries.every((entry, index) => (entry ?? index) === index);
    this.add(`@lazy const ${name}Entries = memory.data<u8>([${entries.map((it) => it ?? 0)}]);`);
    const entry = counts ? "index" : `load<u8>(${name}Entries + index)`;
    this.add(`@inline export function ${name}(index: i32): i32 { return ${entry}; }`);
  }

  /** For `kind` Mode: the class ModeRow, MODE_ROW_BYTES and `modeRow`. A gap is a row left out. */
  addTable(kind: string, rowsByNumber: (Row | undefined)[]): void {
    const rows = rowsByNumber.filter((row) => row !== undefined);
    const columns = Object.keys(rows[0]).map((field) => {
      const values = rows.map((row) => row[field]);
      const isAddress = typeof values[0] === "object";
      const codes = values.map((it) => (typeof it === "object" ? this.addressOf(it) : `${+it}`));
      const type = isAddress ? ADDRESS : typeFor(values.map(Number));
      return { field, codes, type, example: values[0], varies: new Set(codes).size > 1 };
    });
    // The widest come first, so that each is aligned in a copy of the row.
    columns.sort((a, b) => b.type.bytes - a.type.bytes);

    let rowBytes = 0;
    const getters = columns.map(({ field, codes, type, example, varies }) => {
      const value = varies ? `load<${type.name}>(changetype<usize>(this), ${rowBytes})` : codes[0];
      if (varies) rowBytes += type.bytes;
      if (Array.isArray(example)) return getter(field, "List", `changetype<List>(<usize>${value})`);
      return typeof example === "boolean"
        ? getter(field, "bool", `${value} != 0`)
        : getter(field, "i32", value);
    });
    const stored = columns.filter(({ varies }) => varies);
    const bytes = rows.flatMap((_, row) =>
      stored.flatMap(({ codes, type }) =>
        Array.from({ length: type.bytes }, (_, byte) => `<u8>(<i32>${codes[row]} >> ${8 * byte})`),
      ),
    );

    const [lower, upper] = [kind.toLowerCase(), kind.toUpperCase()];
    this.addLookUp(
      `${lower}Index`,
      rowsByNumber.map((row) => row && rows.indexOf(row)),
    );
    this.add(`@unmanaged export class ${kind}Row { ${getters.join("\n")} }
      export const ${upper}_ROW_BYTES = ${rowBytes};
      @lazy const ${upper}_ROWS: usize = ${rowBytes ? `memory.data<u8>([${bytes}])` : 0};
      @inline export function ${lower}Row(${lower}: i32): ${kind}Row {
        return changetype<${kind}Row>(${rowBytes ? `${upper}_ROWS + ${lower}Index(${lower}) * ${rowBytes}` : 0});
      }`);
  }

  toString(): string {
    return this.lines.join("\n");
  }
}

/** Inlined, so that the compiler sees a constant where there is one. */
function getter(field: string, type: string, value: string): string {
  return `@inline get ${field}(): ${type} { return ${value}; }`;
}
