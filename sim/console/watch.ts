// Reads a cart's top-level variables by name, from a snapshot or from a chip that is running.
import type { CartInfo } from "../../compiler/cart-info.ts";
import { UserError } from "../../compiler/user-error.ts";
import type { ArrayType, NumberName, Variable, VariableType } from "../../compiler/variables.ts";

/** Some bytes of a cart. `at` counts from its address 0, or from its first global. */
export interface Span {
  space: "memory" | "globals";
  at: number;
  bytes: number;
}

/** An enum is its number. Undefined is a field of null, or an element past an array's end. */
export type Value =
  number | bigint | boolean | string | null | undefined | Value[] | { [field: string]: Value };

/** It asks for each span that it needs, so the same code serves a quick memory and a slow one. */
type Reading<T> = Generator<Span, T, Uint8Array>;

/** Where a value lies, or else its bytes. */
type Slot = Omit<Span, "bytes"> | Uint8Array;
type Step = (address: number) => Reading<Slot | undefined>;

/** Of an array or an object that is read whole. */
export const MOST_ITEMS = 16;
const DEEPEST = 2;

// prettier-ignore
const GETTERS = {
  i8: "Int8", u8: "Uint8", i16: "Int16", u16: "Uint16", i32: "Int32", u32: "Uint32",
  i64: "BigInt64", u64: "BigUint64", f32: "Float32", f64: "Float64",
} as const;

function storageOf(type: VariableType): NumberName {
  if (type.kind === "number") return type.name;
  return type.kind === "bool" ? "u8" : type.kind === "enum" ? "i32" : "u32";
}

const bytesOf = (storage: NumberName): number => Number(storage.slice(1)) / 8;
const inMemory = (at: number): Slot => ({ space: "memory", at });

/** One variable, or a part of one, such as `speed`, `game.score`, `axes[2]` or `body.length`. */
export class Watch {
  type: VariableType;
  private readonly root: Slot;
  private readonly steps: Step[] = [];
  private readonly types: Record<string, VariableType>;

  /** A UserError says what is wrong with the name. */
  constructor(
    private readonly info: Pick<CartInfo, "variables" | "memoryBytes">,
    readonly name: string,
  ) {
    const { all = [], types = {} } = info.variables ?? {};
    const variable = variableIn(name, all);
    const { word, constant } = variable;
    this.root = constant ? Uint8Array.from(constant) : { space: "globals", at: 4 * word! };
    this.types = types;
    this.type = types[variable.type];
    let path = variable.name;
    for (const part of name.slice(path.length).match(/[.[][^.[]*/g) ?? []) {
      this.enter(path, part);
      path += part;
    }
  }

  /** From `CartHost.snapshot`, or from the virtual board's `memory`. */
  valueIn(snapshot: Uint8Array): Value {
    const reading = this.reading();
    for (let next = reading.next(); ;) {
      if (next.done) return next.value;
      const { space, at, bytes } = next.value;
      const start = at + (space === "globals" ? this.info.memoryBytes : 0);
      next = reading.next(snapshot.subarray(start, start + bytes));
    }
  }

  /** It never asks for bytes outside the cart, even if the cart changes between two reads. */
  async valueThrough(read: (span: Span) => Promise<Uint8Array>): Promise<Value> {
    const reading = this.reading();
    let next = reading.next();
    while (!next.done) next = reading.next(await read(next.value));
    return next.value;
  }

  /** One of its values, as a program would write it. */
  show(value: Value, type: VariableType = this.type): string {
    if (value === undefined || value === null) return value === null ? "null" : "nothing";
    if (typeof value === "string") return JSON.stringify(value);
    if (type.kind === "enum") {
      const member = Object.keys(type.members).find((key) => type.members[key] === value);
      return member ? `${type.name}.${member}` : `${value}`;
    }
    if (typeof value !== "object") {
      return storageOf(type) === "f32" ? shortestF32(value as number) : `${value}`;
    }
    const list = (items: string[], count: number): string =>
      [...items, ...(count > items.length ? ["..."] : [])].join(", ");
    if (type.kind === "array") {
      const items = Object.values(value).map((it) => this.show(it, this.types[type.element]));
      return `[${list(items, (value as Value[]).length)}]`;
    }
    const { name, fields } = type as VariableType & { kind: "object" };
    const items = Object.values(value).map(
      (it, at) => `${fields[at].name}: ${this.show(it, this.types[fields[at].type])}`,
    );
    return fields.length ? `{ ${list(items, fields.length)} }` : `(${name})`;
  }

  private enter(path: string, part: string): void {
    const { type } = this;
    const fields = type.kind === "object" ? type.fields : [];
    const field = fields.find(({ name }) => part === `.${name}`);
    const index = Number(/^\[(\d+)\]$/.exec(part)?.[1]);
    if (field) {
      // eslint-disable-next-line require-yield
      this.steps.push(function* (address) {
        return inMemory(address + field.offset);
      });
      this.type = this.types[field.type];
    } else if (type.kind === "array" && index >= 0) {
      this.steps.push((address) => this.elementOf(type, address, index));
      this.type = this.types[type.element];
    } else if (type.kind === "array" && part === ".length") {
      this.steps.push((address) => this.lengthOf(type, address));
      this.type = { kind: "number", name: "i32" };
    } else {
      const parts = type.kind === "array" ? ["[0]", ".length"] : fields.map((it) => `.${it.name}`);
      const hint = parts.length ? ` Try ${listOf(parts.map((it) => path + it))}` : "";
      throw new UserError(`${path} has no part "${part}".${hint}`);
    }
  }

  private *reading(): Reading<Value> {
    let slot: Slot | undefined = this.root;
    for (const step of this.steps) {
      const address: number | undefined = slot && (yield* this.wordAt(slot));
      slot = address ? yield* step(address) : undefined;
    }
    return slot && (yield* this.valueAt(slot, this.type, 0));
  }

  private *valueAt(slot: Slot, type: VariableType, depth: number): Reading<Value> {
    const stored = yield* this.numberAt(slot, storageOf(type));
    if (stored === undefined || type.kind === "number" || type.kind === "enum") return stored;
    if (type.kind === "bool") return stored !== 0;
    const address = Number(stored);
    if (!address) return null;
    if (type.kind === "string") {
      const bytes = yield* this.wordAt(inMemory(address - 4));
      const text = yield* this.bytesAt(inMemory(address), bytes ?? NaN);
      return text && new TextDecoder("utf-16le").decode(text);
    }

    const most = depth < DEEPEST ? MOST_ITEMS : 0;
    if (type.kind === "object") {
      const object: Record<string, Value> = {};
      for (const { name, offset, type: key } of type.fields.slice(0, most)) {
        object[name] = yield* this.valueAt(inMemory(address + offset), this.types[key], depth + 1);
      }
      return object;
    }
    // It has the array's length, with holes for what was not read.
    const items = new Array<Value>(yield* this.countOf(type, address));
    for (let index = 0; index < Math.min(items.length, most); index++) {
      const item = yield* this.elementOf(type, address, index);
      items[index] = item && (yield* this.valueAt(item, this.types[type.element], depth + 1));
    }
    return items;
  }

  private *countOf(array: ArrayType, address: number): Reading<number> {
    const count = (yield* this.wordAt(inMemory(address + array.countAt))) ?? 0;
    const unit = array.countsBytes ? bytesOf(storageOf(this.types[array.element])) : 1;
    return Math.min(Math.floor(count / unit), this.info.memoryBytes);
  }

  private *lengthOf(array: ArrayType, address: number): Reading<Slot> {
    return new Uint8Array(Int32Array.of(yield* this.countOf(array, address)).buffer);
  }

  private *elementOf(array: ArrayType, address: number, index: number): Reading<Slot | undefined> {
    if (index >= (yield* this.countOf(array, address))) return undefined;
    const { startAt, element } = array;
    const start = startAt === undefined ? address : yield* this.wordAt(inMemory(address + startAt));
    return inMemory((start ?? NaN) + index * bytesOf(storageOf(this.types[element])));
  }

  private wordAt(slot: Slot): Reading<number | undefined> {
    return this.numberAt(slot, "u32") as Reading<number | undefined>;
  }

  private *numberAt(slot: Slot, storage: NumberName): Reading<number | bigint | undefined> {
    const bytes = yield* this.bytesAt(slot, bytesOf(storage));
    const view = bytes && new DataView(bytes.buffer, bytes.byteOffset);
    return view?.[`get${GETTERS[storage]}`](0, true);
  }

  private *bytesAt(slot: Slot, bytes: number): Reading<Uint8Array | undefined> {
    if (slot instanceof Uint8Array) return slot;
    const isInside = slot.at >= 0 && slot.at + bytes <= this.info.memoryBytes;
    return slot.space === "globals" || isInside ? yield { ...slot, bytes } : undefined;
  }
}

function listOf(names: string[]): string {
  return `${names.slice(0, MOST_ITEMS).join(", ")}${names.length > MOST_ITEMS ? ", ..." : "."}`;
}

/** The variable with which a name begins. Its own may have a dot, if it lies in a namespace. */
function variableIn(path: string, all: Variable[]): Variable {
  const begins = (name: string): boolean => `${path}.`.replace("[", ".").startsWith(`${name}.`);
  const found = all.findLast(({ name }) => begins(name));
  if (!found) {
    const names = all.map(({ name }) => name);
    const alike = names.filter((name) => begins(name.replace(/.*:/, "")));
    const hint = names.length ? `Try ${listOf(alike.length ? alike : names)}` : "It has none.";
    throw new UserError(`The cart has no top-level variable ${JSON.stringify(path)}. ${hint}`);
  }
  if (found.word !== undefined || found.constant) return found;
  throw new UserError(
    `The cart never reads ${found.name}, so the compiler has left it out. To keep it, export it from index.ts.`,
  );
}

/** 0.1, and not the 0.10000000149011612 that an f32 holds for it. */
function shortestF32(value: number): string {
  const tries = Array.from({ length: 9 }, (_, digits) => Number(value.toPrecision(digits + 1)));
  return `${tries.find((short) => Math.fround(short) === value) ?? value}`;
}
