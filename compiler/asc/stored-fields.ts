// Writes the block, and the code that fills and reads it, for a cart's `@stored` class. The fields
// stay plain variables. assembly/console/runtime/stored-block.ts has the functions that it calls.
import { createHash } from "node:crypto";
import type { ClassDeclaration, DeclarationStatement, ExportStatement } from "assemblyscript";
import type { FieldDeclaration, Parser, Range, Source } from "assemblyscript";
import { MAX_BLOCK_BYTES, Report } from "../../assembly/console/contract.ts";
import { LIBRARY_NAME } from "../paths.ts";
import { StoredHook } from "./hooks.ts";
import { append, nodesIn, refuseAt, type Syntax } from "./syntax.ts";

/**
 * A board sets aside a save that is larger than the block, so the block must not shrink when a
 * field goes. Three of this size fit beside the largest save.
 */
const USUAL_BYTES = 128;
/** The mark before the entries, and the zero after them. */
const FRAME_BYTES = 8;
const NARROW = ["bool", "boolean", "i8", "u8", "i16", "u16", "i32", "f32"];
const WIDE = ["u32", "i64", "u64", "f64", "number"];
const BLOCK_EXPORTS = ["block", "blockBytes", "save", "saveSlice"];
const RUNTIME = `${LIBRARY_NAME}/runtime/stored-block`;

/** From AssemblyScript's CommonFlags, which its types do not let us import. */
const Flag = { Export: 2, Static: 32, Readonly: 64, Private: 512, Protected: 1024 };

export interface StoredField {
  /** Like `Saved.best`. */
  name: string;
  /** Its name in the Wasm. */
  global: string;
  range: Range;
}

interface Field {
  declaration: FieldDeclaration;
  /** Of an array's elements. */
  type: string;
  /** Only an array has one. */
  length?: number;
}

/** The text of a decorator's first argument; "" if it has none. */
function markOn({ decorators }: DeclarationStatement, name: string): string | undefined {
  const mark = decorators?.find((decorator) => `${decorator.name.range}` === `@${name}`);
  return mark && `${mark.args?.[0]?.range ?? ""}`;
}

/** 29 bits that are never 0. An array's elements count on from it. */
function numberOf(name: string): number {
  return (createHash("sha256").update(name).digest().readUInt32LE() >>> 4) + 1;
}

export function addStoredFields(
  syntax: Syntax,
  { sources }: Parser,
  entryPath: string,
): StoredField[] {
  const own = sources.filter(({ isLibrary }) => !isLibrary);
  const [stored, second] = own
    .filter(({ text }) => text.includes("@stored"))
    .flatMap((source) => [...nodesIn(syntax, source)])
    .filter((node) => node instanceof syntax.DeclarationStatement)
    .filter((node) => (markOn(node, "stored") ?? markOn(node, "storedIn")) !== undefined);
  if (!stored) return [];
  const { source } = stored.range;
  if (!(stored instanceof syntax.ClassDeclaration && source.statements.includes(stored))) {
    refuseAt(
      stored,
      '@stored goes before a class: "@stored class Saved { static best: i32 = 0; }".',
    );
  }
  if (second)
    refuseAt(second, `put these fields in ${stored.name.text}: a cart has one @stored class.`);

  const entry = own.find(({ normalizedPath }) => normalizedPath === entryPath)!;
  const fields = fieldsOf(syntax, stored, sources);
  checkExports(syntax, entry);
  append(syntax, source, codeFor(stored, fields, blockBytesOf(stored, fields)), stored);

  const members = ["block", "blockBytes", "save"].map((name) => `__${name}Stored as ${name}`);
  const exports = [...members, ...Object.values(StoredHook)];
  append(syntax, source, `export { ${exports.join()} };`, stored);
  if (source !== entry) {
    const names = exports.map((member) => member.split(" ").at(-1));
    const [passedOn] = append(syntax, entry, `export { ${names.join()} } from "./";`, stored);
    (passedOn as ExportStatement).internalPath = source.internalPath;
  }
  return fields.map(({ declaration }) => {
    const name = `${stored.name.text}.${declaration.name.text}`;
    return { name, global: `${source.internalPath}/${name}`, range: declaration.range };
  });
}

function fieldsOf(syntax: Syntax, stored: ClassDeclaration, sources: Source[]): Field[] {
  const enums = sources
    .flatMap(({ statements }) => statements)
    .filter((statement) => statement instanceof syntax.EnumDeclaration)
    .map(({ name }) => name.text);
  const declarations = stored.members.filter((member) => member instanceof syntax.FieldDeclaration);
  return declarations.flatMap((declaration): Field[] => {
    const { name, initializer } = declaration;
    const written = `${declaration.type?.range}`.replaceAll(" ", "");
    const element = /^StaticArray<(\w+)>$/.exec(written)?.[1];
    const type = element ?? written;
    if (!declaration.is(Flag.Static) || declaration.isAny(Flag.Private | Flag.Protected)) {
      const use = `${stored.name.text}.${name.text}`;
      refuseAt(name, `begin this stored field with "static ${name.text}", and use it as ${use}.`);
    }
    if (!element && declaration.is(Flag.Readonly)) return [];
    if (![...NARROW, ...WIDE, ...enums].includes(type)) {
      refuseAt(
        name,
        `${name.text} cannot be stored as ${written}. A stored field is a number, a bool, an enum, ` +
          'or a list of fixed length like "StaticArray<i32> = [0, 0, 0]".',
      );
    }
    if (!element) return [{ declaration, type }];
    const length =
      initializer instanceof syntax.ArrayLiteralExpression
        ? initializer.elementExpressions.length
        : Number(/^new [^(]+\((\d+)\)$/.exec(`${initializer?.range}`)?.[1]);
    if (length > 0) return [{ declaration, type, length }];
    return refuseAt(name, `write out the defaults of ${name.text}, like "= [0, 0, 0]".`);
  });
}

function blockBytesOf(stored: ClassDeclaration, fields: Field[]): number {
  const bytes = Number(markOn(stored, "storedIn") ?? USUAL_BYTES);
  if (bytes % 4 !== 0 || bytes < USUAL_BYTES || bytes > MAX_BLOCK_BYTES) {
    refuseAt(
      stored.name,
      `@storedIn takes a multiple of 4 from ${USUAL_BYTES} to ${MAX_BLOCK_BYTES}.`,
    );
  }
  const needed = fields.reduce(
    (sum, { type, length = 1 }) => sum + length * (WIDE.includes(type) ? 12 : 8),
    FRAME_BYTES,
  );
  if (needed <= bytes) return bytes;
  const remedy =
    needed > MAX_BLOCK_BYTES
      ? `a save has at most ${MAX_BLOCK_BYTES}. Store fewer values`
      : `there is room for ${bytes}. Write @storedIn(${needed}) before the class`;
  return refuseAt(stored.name, `these stored fields take ${needed} bytes, and ${remedy}.`);
}

function checkExports(syntax: Syntax, { statements }: Source): void {
  const exported = statements.flatMap((statement) => {
    if (statement instanceof syntax.ExportStatement) {
      return statement.members?.map(({ exportedName }) => exportedName) ?? [];
    }
    const isFunction = statement instanceof syntax.FunctionDeclaration;
    return isFunction && statement.is(Flag.Export) ? [statement.name] : [];
  });
  const clash = exported.find(({ text }) => BLOCK_EXPORTS.includes(text));
  if (clash) refuseAt(clash, `do not export ${clash.text}: the @stored class does that work.`);
}

function codeFor(stored: ClassDeclaration, fields: Field[], bytes: number): string {
  const [loads, writes, checks]: string[][] = [[], [], []];
  for (const { declaration, type, length } of fields) {
    const name = declaration.name.text;
    const index = length ? "__index" : "0";
    const value = `${stored.name.text}.${name}${length ? `[${index}]` : ""}`;
    const each = length ? `for (let __index = 0; __index < ${length}; __index++)` : "";
    const call = (verb: string, ...values: string[]): string =>
      `__storedBlock.${verb}<${type}>(${[...values, value].join()})`;
    const keyOf = (known: string): string => `${numberOf(known)} + ${index}`;

    const offset = markOn(declaration, "wasAt");
    if (offset !== undefined) {
      const place = `${offset} + ${index} * <i32>sizeof<${type}>()`;
      loads.push(`${each} ${value} = ${call("readOwn", "__block", place)};`);
    }
    for (const known of [markOn(declaration, "wasCalled")?.slice(1, -1), name]) {
      if (known) loads.push(`${each} ${value} = ${call("read", "__block", keyOf(known))};`);
    }
    writes.push(`${each} __at = ${call("write", "__at", keyOf(name))};`);
    const seenBytes = WIDE.includes(type) ? 8 : 4;
    const seen = `memory.data(${seenBytes * (length ?? 1)}, 4) + ${index} * ${seenBytes}`;
    checks.push(`${each} if (${call("differs", seen)}) __report = ${Report.Save};`);
  }
  return `
    import * as __storedBlock from "${RUNTIME}";
    @lazy const __block = memory.data<i32>([__storedBlock.MARK ${",0".repeat(bytes / 4 - 1)}]);
    function __blockStored(): usize { return __block; }
    function __blockBytesStored(): i32 { return ${bytes}; }
    function __saveStored(): void {
      let __at = __storedBlock.beginWriting(__block, ${bytes}); ${writes.join("")}
    }
    function ${StoredHook.Check}(): i32 { let __report = 0; ${checks.join("")} return __report; }
    function ${StoredHook.Load}(): i32 {
      ${loads.join("")} ${StoredHook.Check}(); return ${Report.Loaded};
    }`;
}
