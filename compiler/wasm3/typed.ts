/**
 * Lifts wasm3's moves, and its operations on i64, f32 and f64, onto a machine of 32-bit words. A
 * value of 64 bits is two operands, the low half first, which the passes treat like any others.
 */
import { Expansion } from "./expansion.ts";
import type { Value } from "./expansion.ts";
import { REGISTER, move, slot, wordsOf } from "./program.ts";
import type { Global, Operand, Place, Step } from "./program.ts";
import type { OperandWord } from "./record.ts";

/** wasm3's two registers. The slots lie beyond any of its own. */
const INTEGER_REGISTER: Place[] = [REGISTER, slot(10_001)];
const FLOAT_REGISTER: Place[] = [slot(10_002), slot(10_003)];

const MOVE = /^(Const|(?:Preserve)?(?:Set|Copy)Slot|SetRegister|[GS]etGlobal)_?([sif]?)(32|64)$/;
/** A conversion has a letter for its result before those for its operands. */
const COMPUTATION = /^(\w+?)(?:(?<=_[iuf]\d\d)_([rs]))?_([rs]+)$/;

function registerFor(type: string): Place[] {
  return (type.startsWith("f") ? FLOAT_REGISTER : INTEGER_REGISTER).slice(0, wordsOf(type));
}

function copy(to: Place[], from: Value): Step[] {
  return to.map((place, half) => move(place, from[half]));
}

/** The words that follow one operation, to be taken in order. */
export class Operands {
  constructor(
    private readonly words: OperandWord[],
    private readonly read: (word: OperandWord) => Operand,
    private readonly globalAt: Map<number, number>,
  ) {}

  immediate(): Operand {
    return this.read(this.words.shift()!);
  }

  value(type: string): Value {
    return this.halves(type, (value) => this.read({ kind: "slot", value }));
  }

  place(type: string): Place[] {
    return this.halves(type, slot);
  }

  global(type: string): Global[] {
    const first = this.globalAt.get(this.words[0].value)!;
    return this.halves(type, (_, half) => ({ kind: "global", index: first + half }));
  }

  private halves<T>(type: string, at: (index: number, half: number) => T): T[] {
    const { value } = this.words.shift()!;
    return Array.from({ length: wordsOf(type) }, (_, half) => at(value + half, half));
  }
}

function liftMove(verb: string, type: string, operands: Operands): Step[] {
  if (verb === "Const") {
    const halves = Array.from({ length: wordsOf(type) }, () => operands.immediate());
    return copy(operands.place(type), halves);
  }
  if (verb === "SetRegister") return copy(registerFor(type), operands.value(type));
  if (verb === "GetGlobal") {
    const global = operands.global(type);
    return copy(operands.place(type), global);
  }
  const to = verb === "SetGlobal" ? operands.global(type) : operands.place(type);
  const from = /^[if]/.test(type) ? registerFor(type) : operands.value(type);
  const kept = verb.startsWith("Preserve") ? copy(operands.place(type), to) : [];
  return [...kept, ...copy(to, from)];
}

/** The types that an operation reads, in its order, and the type that it gives. */
function typesOf(stem: string): { takes: string[]; gives?: string } {
  const [type, verb, other = type] = stem.split("_");
  if (type === "Select") return { takes: ["i32", verb, verb], gives: verb };
  if (verb === "Load") return { takes: ["i32"], gives: type };
  if (verb === "Store") return { takes: [type, "i32"] };
  if (/Equal|Than/.test(verb)) return { takes: [type, type], gives: "i32" };
  return { takes: [/\d/.test(other) ? other : type, type], gives: type };
}

function liftComputation(name: string, operands: Operands): Step[] {
  const [, stem, resultForm, form] = COMPUTATION.exec(name)!;
  const { takes, gives } = typesOf(stem);
  const expansion = new Expansion();
  // Every step writes the one register, where wasm3 may be keeping some other value.
  const saved = expansion.hold(REGISTER);
  const inputs = [...form].map((letter, at) =>
    letter === "s"
      ? operands.value(takes[at])
      : registerFor(takes[at]).map((half) => expansion.hold(half)),
  );
  if (/Load|Store/.test(stem)) inputs.push([operands.immediate()]);
  const result = expansion.expand(stem, inputs);
  const to = !gives ? [] : resultForm === "s" ? operands.place(gives) : registerFor(gives);
  return [...expansion.steps, move(REGISTER, saved), ...copy(to, result)];
}

/** Gives nothing for an operation that only knows 32-bit integers, unless it is a move. */
export function liftTyped(name: string, operands: Operands): Step[] | undefined {
  const [, verb, kind, bits] = MOVE.exec(name) ?? [];
  if (verb) return liftMove(verb, kind + bits, operands);
  return /64|f32/.test(name) ? liftComputation(name, operands) : undefined;
}
