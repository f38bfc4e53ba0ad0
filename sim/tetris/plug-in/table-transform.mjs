// A Table of assembly/tetris/declared/table.ts is filled as a host starts, but the chip has no RAM
// for that. This compiler plug-in fills it while compiling: each declared value becomes a constant,
// and `rowsOf` and `sumOver` are made of those.
import { ArrayLiteralExpression, CallExpression, ClassDeclaration } from "assemblyscript";
import { EnumDeclaration, FieldDeclaration, NewExpression, Parser } from "assemblyscript";
import { PropertyAccessExpression, Source, StringLiteralExpression } from "assemblyscript";
import { Tokenizer, VariableStatement } from "assemblyscript";
import { Transform } from "assemblyscript/transform";
import { asciiCode, replaceNodes } from "../../../compiler/asc/ascii-transform.mjs";

/** @import { Node } from "assemblyscript" */
/** @typedef {Map<string, string>} Row The name of the constant that holds each field's value. */

/** @type {Record<string, number>} */
const BYTES = { u8: 1, i16: 2, u16: 2, i32: 4 };

export default class TableTransform extends Transform {
  /** @override @param {Parser} parser */
  afterParse(parser) {
    const sources = parser.sources.filter((source) => !source.isLibrary);
    /** @type {Map<string, Row[]>} */
    const tables = new Map();
    for (const source of sources) {
      for (const statement of [...source.statements]) {
        const table = statement instanceof VariableStatement && statement.declarations[0];
        if (table && isNewTable(table.initializer))
          tables.set(table.name.text, fill(table, source));
      }
    }
    for (const source of sources) {
      if (![...tables.keys()].some((name) => source.text.includes(name))) continue;
      replaceNodes(source, (node) => {
        const code = codeFor(node, tables, source);
        return code ? parse(code, source).expression : undefined;
      });
    }
  }
}

/** @param {any} node */
function isNewTable(node) {
  return node instanceof NewExpression && textOf(node.typeName) === "Table";
}

/** Reads the enum that adds to the table, and leaves it a plain one.
 * @param {any} table @param {Source} source @returns {Row[]} */
function fill(table, source) {
  const defaults = fieldsOf(textOf(table.initializer.args[0].typeName), source);
  table.initializer = parse("0", source).expression;
  /** @type {any[]} */
  const members = source.statements
    .flatMap((statement) => (statement instanceof EnumDeclaration ? statement.values : []))
    .filter(({ initializer }) => textOf(initializer).startsWith(`${table.name.text}.add`));

  const prefix = `__${table.name.text}`;
  const blank = new Map(
    defaults.map(({ name, initializer }) => [
      name.text,
      define(`${prefix}_${name.text}`, initializer, source),
    ]),
  );
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const member of members) {
    const { names, values } = member.initializer.args[0];
    const like = values[names.findIndex((/** @type {any} */ name) => name.text === "like")];
    const row = new Map(like ? (rows.get(textOf(like)) ?? fail(like, "is not above")) : blank);
    for (const { name, initializer } of defaults) {
      if (initializer instanceof StringLiteralExpression) row.set(name.text, "0");
    }
    const own = `${prefix}_${member.name.text}`;
    row.set(
      "name",
      define(`${own}_name`, parse(`"${member.name.text}"`, source).expression, source),
    );
    for (const [index, name] of names.entries()) {
      if (!blank.has(name.text)) fail(name, "is no field of this table");
      row.set(name.text, define(`${own}_${name.text}`, values[index], source));
    }
    rows.set(member.name.text, row);
    member.initializer = null;
  }
  return [...rows.values()];
}

/** A constant that costs nothing unless it is used. A text or a list is its address.
 * @param {string} name @param {any} value @param {Source} source */
function define(name, value, source) {
  let code = "0";
  if (value instanceof StringLiteralExpression) code = asciiCode(value.value);
  if (value instanceof ArrayLiteralExpression) {
    const entries = value.elementExpressions.map((entry) => `<i16>(${textOf(entry)})`);
    code = `<i32>memory.data<i16>([${[entries.length, ...entries]}])`;
  }
  const statement = parse(`@lazy @global const ${name}: i32 = ${code};`, source);
  if (code === "0") statement.declarations[0].initializer = value;
  source.statements.push(statement);
  return name;
}

/** @param {any} node @param {Map<string, Row[]>} tables @param {Source} source */
function codeFor(node, tables, source) {
  if (node instanceof PropertyAccessExpression && node.property.text === "count") {
    return tables.get(textOf(node.expression))?.length.toString();
  }
  const rows = node instanceof CallExpression && tables.get(textOf(node.args[0]));
  if (!rows) return undefined;
  if (textOf(node.expression) === "rowsOf") {
    const fields = fieldsOf(textOf(node.typeArguments?.[0]), source);
    return `memory.data<u8>([${rows.flatMap((row) => bytesOf(row, fields))}])`;
  }
  const term = textOf(Reflect.get(node.args[1], "declaration").body.expression);
  const terms = rows.map((row, index) =>
    term
      .replace(/\brow\.(\w+)/g, (_, field) => `${row.get(field)}`)
      .replace(/\bindex\b/g, `${index}`),
  );
  return `(${terms.join(") + (")})`;
}

/** @param {Row} row @param {FieldDeclaration[]} fields @returns {string[]} */
function bytesOf(row, fields) {
  /** @type {string[]} */
  const bytes = [];
  for (const { name, type } of fields) {
    const value = row.get(name.text) ?? fail(name, "is no field of the table");
    const size = BYTES[textOf(type)];
    while (bytes.length % size) bytes.push("0");
    for (let byte = 0; byte < size; byte++) bytes.push(`<u8>(${value} >> ${8 * byte})`);
  }
  return bytes;
}

/** @param {string} className @param {Source} source @returns {FieldDeclaration[]} */
function fieldsOf(className, source) {
  return source.statements
    .filter((statement) => statement instanceof ClassDeclaration)
    .filter(({ name }) => name.text === className)
    .flatMap(({ members }) => members.filter((member) => member instanceof FieldDeclaration));
}

/** @param {Node | null | undefined} node */
function textOf(node) {
  return node?.range.toString() ?? "";
}

/** @param {string} code @param {Source} source @returns {any} */
function parse(code, source) {
  const snippet = new Source(source.sourceKind, source.normalizedPath, code);
  const parser = new Parser();
  parser.currentSource = snippet;
  return parser.parseTopLevelStatement(new Tokenizer(snippet));
}

/** @param {Node} node @param {string} complaint @returns {never} */
function fail(node, complaint) {
  const { source, start } = node.range;
  throw new Error(`${source.normalizedPath}:${source.lineAt(start)}: ${textOf(node)} ${complaint}`);
}
