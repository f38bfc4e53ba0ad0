// A cart's top-level variables, as the build describes them. It is plain data, and no part of an
// image. sim/console/watch.ts reads their values.

export type NumberName =
  "i8" | "u8" | "i16" | "u16" | "i32" | "u32" | "i64" | "u64" | "f32" | "f64";

export interface Field {
  name: string;
  /** A key of `Variables.types`, as every `type` here is. */
  type: string;
  offset: number;
}

export interface ArrayType {
  kind: "array";
  element: string;
  /** Where the object holds its elements' address. Without it, they lie at the object's own. */
  startAt?: number;
  /** Where it holds their count. */
  countAt: number;
  countsBytes: boolean;
}

/** A string, an array or an object is stored as its address. */
export type VariableType =
  | { kind: "number"; name: NumberName }
  | { kind: "bool" }
  | { kind: "enum"; name: string; members: Record<string, number> }
  | { kind: "string" }
  | ArrayType
  | { kind: "object"; name: string; fields: Field[] };

/** With neither `word` nor `constant`, nothing reads it, and the optimiser has left it out. */
export interface Variable {
  /** If two files use a name, it begins with the file's, as in `screen/well:drawn`. */
  name: string;
  type: string;
  /** Its first word among the globals: at `cart_globals` on the chip, after the memory in a snapshot. */
  word?: number;
  /** Its bytes, if it never changes. For an object, that is only its address. */
  constant?: number[];
}

export interface Variables {
  /** Those of index.ts come first. Constant numbers and strings are left out. */
  all: Variable[];
  types: Record<string, VariableType>;
}
