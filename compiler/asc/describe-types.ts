// How AssemblyScript lays a value out, in the terms of compiler/variables.ts.
import type { Class, Element, Enum, Program, PropertyPrototype, Type } from "assemblyscript";
import type { VariableLikeElement } from "assemblyscript";
import { LIBRARY_NAME } from "../paths.ts";
import type { ArrayType, Field, NumberName, VariableType } from "../variables.ts";

/** What the source says of a variable or a field. */
type Written = Pick<PropertyPrototype, "typeNode" | "initializerNode">;

/** A block's size lies just before it. */
const SIZE_AT = -4;

/** Tells the kinds of element apart by a field. Importing their classes would load the compiler. */
const isEnum = (element?: Element | null): element is Enum =>
  [...(element?.members?.values() ?? [])].some((member) => "isImmutable" in member);

export class TypeTable {
  readonly types: Record<string, VariableType> = {};

  /** `integerOf` gives the value of an enum's member. */
  constructor(
    private readonly program: Program,
    private readonly integerOf: (member: VariableLikeElement) => number,
  ) {}

  /** Enters the type of a variable or a field, and gives its key. */
  keyOf(element: VariableLikeElement, source: Written = element): string {
    return this.enter(element.type, this.enumIn(source));
  }

  /** The compiler takes an enum for an i32, so the source is asked: `: State` or `= State.Idle`. */
  private enumIn({ typeNode, initializerNode }: Written): Enum | undefined {
    const range = (typeNode ?? initializerNode)?.range;
    const pattern = typeNode ? /^(?:\w+<)?(\w+)(?:>|\[\])?$/ : /^(\w+)\.\w+$/;
    const name = pattern.exec(`${range}`)?.[1];
    const found = name && this.program.filesByName.get(range!.source.internalPath)?.lookup(name);
    return found && isEnum(found) ? found : undefined;
  }

  private enter(type: Type, named?: Enum): string {
    const owner = type.getClass();
    const key = `${owner?.internalName ?? type.toString()}${named ? ` ${named.internalName}` : ""}`;
    if (key in this.types) return key;
    // A class may have a field of its own type.
    this.types[key] = { kind: "object", name: "function", fields: [] };
    if (owner) this.types[key] = this.describeClass(owner, named);
    else if (type.isBooleanValue) this.types[key] = { kind: "bool" };
    else if (named && key.startsWith("i32 ")) this.types[key] = this.describeEnum(named);
    else if (type.isNumericValue) {
      this.types[key] = { kind: "number", name: `${type}`.replace("size", "32") as NumberName };
    }
    return key;
  }

  private describeEnum({ name, members }: Enum): VariableType {
    const values = [...members!].map(([key, it]) => [
      key,
      this.integerOf(it as VariableLikeElement),
    ]);
    const known = values.filter(([, value]) => Number.isInteger(value));
    return { kind: "enum", name, members: Object.fromEntries(known) };
  }

  private describeClass(owner: Class, named?: Enum): VariableType {
    if (owner === this.program.stringInstance) return { kind: "string" };
    const arrays = [this.program.arrayPrototype, this.program.staticArrayPrototype];
    if (owner.isBuiltinArray || arrays.some((array) => owner.extendsPrototype(array))) {
      const element = this.enter(owner.getArrayValueType(), named);
      return { kind: "array", element, ...this.layoutOf(owner) };
    }
    // The fields of a Map or a Set would tell nobody anything.
    const isStandard =
      /^~lib\//.test(owner.internalName) && !owner.internalName.includes(LIBRARY_NAME);
    const fields = isStandard || owner.isInterface ? [] : this.fieldsOf(owner);
    return { kind: "object", name: owner.prototype.name, fields };
  }

  private layoutOf(array: Class): Omit<ArrayType, "kind" | "element"> {
    if (!array.getMember("dataStart")) return { countAt: SIZE_AT, countsBytes: true };
    const countsBytes = !array.getMember("length_");
    const countAt = array.offsetof(countsBytes ? "byteLength" : "length_");
    return { startAt: array.offsetof("dataStart"), countAt, countsBytes };
  }

  /** Its own come before those that it inherits. */
  private fieldsOf(owner: Class): Field[] {
    const inherited = new Set(owner.base?.members?.keys());
    const members = [...(owner.members?.values() ?? [])] as PropertyPrototype[];
    return members
      .filter(({ isField, instance }) => isField && instance)
      .sort((a, b) => Number(inherited.has(a.name)) - Number(inherited.has(b.name)))
      .map((field) => ({
        name: field.name,
        type: this.keyOf(field.instance!, field),
        offset: field.instance!.memoryOffset,
      }));
  }
}
