// Reads a file of declarations as data, and remembers the line of each value. Nothing in it is run.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type * as Syntax from "assemblyscript";
import * as consoleNumbers from "../../../assembly/console/contract.ts";
import { LIBRARY_NAME } from "../../../compiler/paths.ts";
import { refuse } from "../../../compiler/problems.ts";
import { DeclaredTable, type Fields, type Given, type Value } from "./declaration.ts";

/** An enum's members, or any other braces. */
export class Group {
  readonly fields: Fields = new Map();
  /** For a call of `words`, its first argument. */
  room?: Group;
}

export interface DeclaredFile {
  /** As messages show it. */
  path: string;
  /** By name, with what the file imports. */
  names: Map<string, Named>;
  /** Those that it declares itself and exports. */
  exported: string[];
}

type Thing = Value | Group | DeclaredTable;
type Named = { value: Thing; place: string };

const OPERATORS: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "|": (left, right) => left | right,
  "&": (left, right) => left & right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
};

export class DeclarationReader {
  private readonly files = new Map<string, DeclaredFile>();

  /** Messages name a file by `shownAs` and then its path in the folder. */
  constructor(
    private readonly syntax: typeof Syntax,
    private readonly folder: string,
    private readonly shownAs: string,
  ) {}

  read(path: string): DeclaredFile {
    if (this.files.has(path)) return this.files.get(path)!;
    const file: DeclaredFile = {
      path: posix.join(this.shownAs, path),
      names: new Map(),
      exported: [],
    };
    this.files.set(path, file);
    const reader = new FileReader(this.syntax, file, (from) =>
      this.read(posix.join(posix.dirname(path), `${from}.ts`)),
    );
    for (const statement of this.parse(path, file.path)) reader.take(statement);
    return file;
  }

  private parse(path: string, shown: string): Syntax.Statement[] {
    const parser = new this.syntax.Parser();
    try {
      parser.parseFile(legacyHookDecode(readFileSync(join(this.folder, path))), shown, false);
    } catch {
      refuse(shown, "Tetris needs this file, and it cannot be read.");
    }
    const [first] = parser.diagnostics;
    if (first?.range) refuse(placeOf(first), first.message);
    return parser.sources[0].statements;
  }
}

export function placeOf({ range }: { range: Syntax.Range | null }): string {
  return `${range!.source.normalizedPath}:${range!.source.lineAt(range!.start)}`;
}

class FileReader {
  private readonly classes = new Map<string, Syntax.ClassDeclaration>();
  /** The enum being read. Its earlier members go by their names alone. */
  private members?: Group;

  constructor(
    private readonly syntax: typeof Syntax,
    private readonly file: DeclaredFile,
    private readonly readImport: (from: string) => DeclaredFile,
  ) {}

  take(statement: Syntax.Statement): void {
    const { syntax } = this;
    if (statement instanceof syntax.ImportStatement) this.takeImport(statement);
    else if (statement instanceof syntax.EnumDeclaration) this.takeEnum(statement);
    else if (statement instanceof syntax.ClassDeclaration) {
      this.classes.set(statement.name.text, statement);
    } else if (statement instanceof syntax.VariableStatement) {
      for (const { name, initializer } of statement.declarations) {
        if (!initializer || !/^(export\s+)?const\b/.test(`${statement.range}`)) {
          refuse(placeOf(name), `${name.text} must be a const. Variables go in parts/state.ts.`);
        }
        this.declare(statement, name, this.thingOf(initializer));
      }
    } else if (!(statement instanceof syntax.EmptyStatement)) {
      refuse(placeOf(statement), "only declarations can stand in this file. Code goes in parts/.");
    }
  }

  private declare(statement: Syntax.Node, name: Syntax.IdentifierExpression, value: Thing): void {
    if (this.file.names.has(name.text)) refuse(placeOf(name), `${name.text} is declared twice.`);
    this.file.names.set(name.text, { value, place: placeOf(name) });
    if (`${statement.range}`.startsWith("export")) this.file.exported.push(name.text);
  }

  private takeImport({ path, declarations }: Syntax.ImportStatement): void {
    if (path.value === "./table") return;
    for (const { name, foreignName } of declarations ?? []) {
      const place = placeOf(name);
      const value = /^\.\/(modes|pieces|settings)$|^\.\.\/contract$/.test(path.value)
        ? this.readImport(path.value).names.get(foreignName.text)?.value
        : path.value === LIBRARY_NAME && ofConsole(foreignName.text, place);
      if (value === undefined || value === false) {
        refuse(place, `a declaration cannot use ${name.text} from "${path.value}".`);
      }
      this.file.names.set(name.text, { value, place });
    }
  }

  private takeEnum(statement: Syntax.EnumDeclaration): void {
    const members = (this.members = new Group());
    this.declare(statement, statement.name, members);
    let next = 0;
    for (const { name, initializer } of statement.values) {
      const place = placeOf(name);
      if (members.fields.has(name.text)) refuse(place, `there is a ${name.text} already.`);
      const value = initializer ? this.memberOf(name.text, place, initializer) : next;
      members.fields.set(name.text, { value, place });
      next = value + 1;
    }
    this.members = undefined;
  }

  private memberOf(name: string, place: string, node: Syntax.Expression): number {
    const { syntax } = this;
    if (!(node instanceof syntax.CallExpression)) return this.numberOf(node);
    const callee = node.expression;
    const isAdd =
      callee instanceof syntax.PropertyAccessExpression && callee.property.text === "add";
    const table = isAdd && this.thingOf(callee.expression);
    const fields = node.args.length === 1 && this.thingOf(node.args[0]);
    if (table instanceof DeclaredTable && fields instanceof Group) {
      return table.add(name, place, fields.fields);
    }
    return refuse(place, `write ${name} like the ones above it, with .add({ ... }).`);
  }

  private thingOf(node: Syntax.Expression): Thing {
    const { syntax } = this;
    const text = `${node.range}`;
    if (node instanceof syntax.StringLiteralExpression) return node.value;
    if (node instanceof syntax.ParenthesizedExpression) return this.thingOf(node.expression);
    if (node instanceof syntax.ObjectLiteralExpression) return this.groupOf(node);
    if (node instanceof syntax.ArrayLiteralExpression) {
      return node.elementExpressions.map((entry) => this.givenOf(entry));
    }
    if (text === "true" || text === "false") return text === "true";
    if (node instanceof syntax.LiteralExpression && /^[\d.]/.test(text)) {
      return Number(text.replaceAll("_", ""));
    }
    if (node instanceof syntax.IdentifierExpression) {
      const found = this.members?.fields.get(text) ?? this.file.names.get(text);
      return found?.value ?? refuse(placeOf(node), `${text} is not declared above this line.`);
    }
    if (node instanceof syntax.PropertyAccessExpression) return this.propertyOf(node);
    if (node instanceof syntax.UnaryPrefixExpression && /^[-~]/.test(text)) {
      return text[0] === "-" ? -this.numberOf(node.operand) : ~this.numberOf(node.operand);
    }
    if (node instanceof syntax.BinaryExpression) {
      const operate = OPERATORS[syntax.operatorTokenToString(node.operator)];
      if (operate) return operate(this.numberOf(node.left), this.numberOf(node.right));
    }
    if (node instanceof syntax.NewExpression && node.args[0] instanceof syntax.NewExpression) {
      const fields = this.classes.get(`${node.args[0].typeName.range}`);
      if (fields) return this.tableOf(fields);
    }
    if (node instanceof syntax.CallExpression && `${node.expression.range}` === "words") {
      const [room, texts] = node.args.map((argument) => this.thingOf(argument));
      if (room instanceof Group && texts instanceof Group) return Object.assign(texts, { room });
    }
    return refuse(placeOf(node), `${text} is not a number, a text in "quotes" or a [list].`);
  }

  private propertyOf(node: Syntax.PropertyAccessExpression): Thing {
    const [owner, name] = [this.thingOf(node.expression), node.property.text];
    if (owner instanceof DeclaredTable && name === "count") return owner.rows.length;
    const members: Fields = owner instanceof Group ? owner.fields : new Map();
    const choice = members.size ? ` It has ${[...members.keys()].join(", ")}.` : "";
    return (
      members.get(name)?.value ??
      refuse(placeOf(node.property), `${node.expression.range} has no ${name}.${choice}`)
    );
  }

  private groupOf({ names, values }: Syntax.ObjectLiteralExpression): Group {
    const group = new Group();
    for (const [index, name] of names.entries()) {
      if (group.fields.has(name.text)) refuse(placeOf(name), `${name.text} is given twice.`);
      group.fields.set(name.text, { ...this.givenOf(values[index]), place: placeOf(name) });
    }
    return group;
  }

  private tableOf({ members }: Syntax.ClassDeclaration): DeclaredTable {
    const table = new DeclaredTable();
    for (const member of members) {
      if (!(member instanceof this.syntax.FieldDeclaration) || !member.initializer) {
        refuse(
          placeOf(member.name),
          `write it as a field with a default, like "bonus: number = 0".`,
        );
      }
      table.defaults.set(member.name.text, this.givenOf(member.initializer));
    }
    return table;
  }

  private givenOf(node: Syntax.Expression): Given {
    const [value, place] = [this.thingOf(node), placeOf(node)];
    if (value instanceof Group || value instanceof DeclaredTable) {
      refuse(place, `${node.range} is not a number, a text in "quotes" or a [list].`);
    }
    return { value, place };
  }

  private numberOf(node: Syntax.Expression): number {
    const value = this.thingOf(node);
    return typeof value === "number" ? value : refuse(placeOf(node), `${node.range} is no number.`);
  }
}

/** A number or an enum of the console's contract. */
function ofConsole(name: string, place: string): Thing | undefined {
  const found: number | object | undefined = Reflect.get(consoleNumbers, name);
  if (typeof found !== "object") return found;
  const group = new Group();
  for (const [member, value] of Object.entries(found)) {
    if (typeof value === "number") group.fields.set(member, { value, place });
  }
  return group;
}
