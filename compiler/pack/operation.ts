/** One of the executor's operations: some of wasm3's in a row, each with its operands' encodings. */
import { STAGED_WORDS } from "../passes/frames.ts";
import type { Operand } from "../wasm3/program.ts";
import { type Lookup, keyOf } from "./dictionary.ts";
import { IN_REGISTER, TAGGED, encodingNamed, lengthOf, spelledOut } from "./encodings.ts";
import type { Encoding } from "./encodings.ts";
import { WRITTEN_OPERAND, setsRegister } from "./lower.ts";
import type { Item } from "./lower.ts";

export interface Part {
  name: string;
  encodings: Encoding[];
}

export interface Operation {
  /** As the set lists it, without `hot`. */
  text: string;
  parts: Part[];
  /** Whether what it leaves in the register is never read, so that it need not be put there. */
  discardsRegister: boolean;
  /** Whether it runs often enough to have a dispatch of its own. */
  isHot: boolean;
  /** Whether it has no dispatch at all, but runs into the next: see chains.ts. */
  isLink?: boolean;
}

export function operation(parts: Part[], discardsRegister: boolean, isHot = false): Operation {
  const texts = parts.map(({ name, encodings }) =>
    [name, ...encodings.map((encoding) => encoding.name)].join(" "),
  );
  const text = [...texts, ...(discardsRegister ? ["discard"] : [])].join(", ");
  return { text, parts, discardsRegister, isHot };
}

/** Reads a line of the set, such as "i32_Equal any r, BranchIf r ahead, discard, hot". */
export function parseOperation(line: string): Operation {
  const pieces = line.split(", ");
  const parts = pieces
    .filter((piece) => piece !== "discard" && piece !== "hot")
    .map((piece) => piece.split(" "))
    .map(([name, ...encodings]) => ({ name, encodings: encodings.map(encodingNamed) }));
  return operation(parts, pieces.includes("discard"), pieces.includes("hot"));
}

/** Calls a function that has an opcode of its own. */
export const CALL_LISTED = "op_CallListed";

export function parseLink(line: string): Operation {
  const plain = parseOperation(line);
  return { ...plain, text: `${plain.text}, link`, isLink: true };
}

export function nameInC({ text }: Pick<Operation, "text">): string {
  return `op_${text.replaceAll(", ", "__").replaceAll(" ", "_")}`;
}

export function canDiscardRegister(items: Item[]): boolean {
  return !items.at(-1)!.registerNeededAfter && !items.some((item) => item.registerNeededAtJump);
}

/** The tagged operands that have no tag. A Stage before the instruction fetches each of them. */
export function stagedOperands({ parts }: Operation, items: Item[], dictionary: Lookup): Operand[] {
  const staged: Operand[] = [];
  items.forEach(({ operands }, part) =>
    operands.forEach((operand, position) => {
      const isTagged = parts[part].encodings[position] === TAGGED;
      if (isTagged && dictionary.tagOf(operand) === undefined) staged.push(operand);
    }),
  );
  return staged;
}

/** Without a tag the earlier one might be a staged copy. */
export function canRepeat(earlier: Operand, operand: Operand, dictionary: Lookup): boolean {
  const key = keyOf(operand);
  return key !== 0 && keyOf(earlier) === key && dictionary.tagOf(operand) !== undefined;
}

export interface Fit {
  bytes: number;
  stages: number;
}

/** The instruction's size, if the operation can run these items, whose names are known to match. */
export function fit(
  { parts, discardsRegister }: Operation,
  items: Item[],
  dictionary: Lookup,
): Fit | undefined {
  if (discardsRegister && !canDiscardRegister(items)) return undefined;
  const seen: Operand[] = [];
  let bytes = 1;
  let stages = 0;
  let traps = 0;
  let registerChanged = false;
  for (let part = 0; part < parts.length; part++) {
    const { name, operands, mayTrap } = items[part];
    for (let position = 0; position < operands.length; position++) {
      const encoding = parts[part].encodings[position];
      const operand = operands[position];
      if (!encoding.fits(operand, dictionary)) return undefined;
      if (encoding.repeats !== undefined && !canRepeat(seen[encoding.repeats], operand, dictionary))
        return undefined;
      seen.push(operand);
      // A tag finds the register's copy, which is brought up to date between instructions.
      if (registerChanged && operand.kind === "register" && encoding !== IN_REGISTER)
        return undefined;
      bytes += lengthOf(encoding, operand, dictionary);
      if (encoding !== TAGGED || dictionary.tagOf(operand) !== undefined) continue;
      const isCopyGood =
        operand.kind === "constant" || (part === 0 && position !== WRITTEN_OPERAND[name]);
      if (!isCopyGood || ++stages > STAGED_WORDS) return undefined;
      bytes += 1 + lengthOf(spelledOut(operand, dictionary), operand, dictionary);
    }
    // A trap's address must tell which of them it was.
    if (mayTrap && ++traps > 1) return undefined;
    registerChanged ||= setsRegister(name);
  }
  return { bytes, stages };
}
