/** Proposes operations for every short stretch of the code. */
import { COMPARISON } from "../../compiler/pack/costs.ts";
import type { Stretch } from "../../compiler/pack/cover.ts";
import type { Lookup } from "../../compiler/pack/dictionary.ts";
import { FAST_FIELD, IN_REGISTER, NEAR_WORD, TAGGED } from "../../compiler/pack/encodings.ts";
import { builtIn, encodingNamed, repeating, spelledOut } from "../../compiler/pack/encodings.ts";
import type { Encoding } from "../../compiler/pack/encodings.ts";
import { setsRegister, type Item, type Run } from "../../compiler/pack/lower.ts";
import { canDiscardRegister, canRepeat, operation } from "../../compiler/pack/operation.ts";
import type { Operation } from "../../compiler/pack/operation.ts";
import type { Operand } from "../../compiler/wasm3/program.ts";

const MAX_FUSED = 6;
/** These have one form only. */
const UNTUNED = /^(Call|Import|Save|Restore|BranchTable|Unreachable|NoFunction)$/;
/** A larger constant is likely to be an address, which the next edit of the cart would move. */
const MAX_BUILT_IN = 64;

/** How a proposal reads what is not in the register, from the most general to the fastest. */
type Style = (operand: Operand, dictionary: Lookup) => Encoding;

const near: Style = (operand, dictionary) =>
  NEAR_WORD.fits(operand, dictionary) ? NEAR_WORD : TAGGED;

/** Packing takes the shortest form, so a longer one is of use only to what has no tag. */
function spellingConstants(otherwise: Style): Style {
  return (operand, dictionary) => {
    const encoding = spelledOut(operand, dictionary);
    const isShortest = encoding.length === 1 || dictionary.tagOf(operand) === undefined;
    return isShortest ? encoding : otherwise(operand, dictionary);
  };
}

function fastFields(otherwise: Style): Style {
  return (operand, dictionary) =>
    operand.kind === "field" ? FAST_FIELD : otherwise(operand, dictionary);
}

const STYLES: Style[] = [
  () => TAGGED,
  near,
  spellingConstants(() => TAGGED),
  spellingConstants(near),
  fastFields(near),
  fastFields(spellingConstants(near)),
];

/** All stretches, grouped by the names of their items. */
export function groupStretches(runs: Run[]): Stretch[][] {
  const groups = new Map<string, Stretch[]>();
  for (const run of runs) {
    for (let start = 0; start < run.items.length; start++) {
      for (let end = start + 1; end <= Math.min(start + MAX_FUSED, run.items.length); end++) {
        const items = run.items.slice(start, end);
        if (UNTUNED.test(items.at(-1)!.name)) break;
        const key = items.map(({ name }) => name).join();
        if (!groups.has(key)) groups.set(key, []);
        groups.get(key)!.push({ run, start, items });
      }
    }
  }
  return [...groups.values()];
}

function isZeroOffset({ name, operands }: Item, operand: Operand): boolean {
  const isOffset = /^i32_(Load|Store)/.test(name) && operand === operands.at(-1);
  return isOffset && operand.kind === "constant" && operand.value === 0;
}

function isStable(operand: Operand): boolean {
  if (operand.kind !== "constant") return false;
  const { value } = operand;
  const isMask = (value & (value + 1)) === 0;
  return isMask || Math.abs(value) <= MAX_BUILT_IN;
}

/** Each style: as it is, with each one of the constants built in, and with tags for the register. */
export function propose(items: Item[], dictionary: Lookup): Operation[] {
  const discards = items.some(({ name }) => COMPARISON.test(name)) && canDiscardRegister(items);
  const firstSetter = items.findIndex(({ name }) => setsRegister(name));
  const constants = items.flatMap(({ operands }) => operands.filter(isStable));
  const proposal = (
    style: Style,
    fixed: Operand | undefined,
    repeats: boolean,
    tagsRegister = false,
  ): Operation => {
    const seen: Operand[] = [];
    const encode = (part: number, operand: Operand): Encoding => {
      const earlier = seen.findIndex((other) => canRepeat(other, operand, dictionary));
      seen.push(operand);
      if (operand.kind === "target") return encodingNamed(operand.reach!);
      if (operand.kind === "register") {
        return tagsRegister && (firstSetter < 0 || part <= firstSetter) ? TAGGED : IN_REGISTER;
      }
      if (
        operand.kind === "constant" &&
        (operand === fixed || isZeroOffset(items[part], operand))
      ) {
        return builtIn(operand.value);
      }
      return repeats && earlier >= 0 ? repeating(earlier) : style(operand, dictionary);
    };
    const parts = items.map(({ name, operands }, part) => ({
      name,
      encodings: operands.map((operand) => encode(part, operand)),
    }));
    return operation(parts, discards);
  };
  return [undefined, ...constants].flatMap((fixed) =>
    [false, true].flatMap((repeats) => [
      ...STYLES.map((style) => proposal(style, fixed, repeats)),
      proposal(STYLES[0], fixed, repeats, true),
    ]),
  );
}
