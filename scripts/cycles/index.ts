// Times each operation of the catalogue on ordinary operands, for the simulator's meter.
import type { OperationCycles } from "../../compiler/meter/operation-cycles.ts";
import { END_CHAIN } from "../../compiler/pack/chains.ts";
import { littleEndian } from "../../compiler/pack/encodings.ts";
import { CALL_LISTED, nameInC, type Operation } from "../../compiler/pack/operation.ts";
import { parseOperation } from "../../compiler/pack/operation.ts";
import { HIGH_SLOT } from "../../compiler/passes/frames.ts";
import { Random } from "../../sim/console/random.ts";
import { FUNCTION_AT, Machine, type Outcome } from "./machine.ts";

const SAMPLES = 32;
const FIRST_WORD = 8;
/** So far that no operation ends there by itself, nor by another kind of branch. */
const [CONDITIONAL_DISTANCE, JUMP_DISTANCE, SLACK] = [100, 200, 30];
/** The operand on whose value an operation's time depends. A call has that many arguments. */
const SIZE_OPERAND: Record<string, number> = {
  MemFill: 0,
  MemCopy: 0,
  Call: 1,
  Save: 1,
  Restore: 1,
};
const [SMALL, LARGE] = [4, 16];
const NEVER_RETURNING = ["Exit", "Unreachable", "NoFunction"];

/** Gives a word of an operand. For an f64 it serves as either half. */
function valuesFor(name: string, random: Random): () => number {
  const type = name.match(/[iuf](32|64)/g)?.at(-1);
  const real = (): number => (random.below(4) ? 1 : -1) * 2 ** (random.below(10_000) / 1000 - 3);
  if (type === "f32") return () => new Uint32Array(Float32Array.of(real()).buffer)[0];
  if (type === "f64") return () => new Uint32Array(Float64Array.of(real()).buffer)[1];
  if (/Mem|Convert/.test(name)) return () => 1 + random.below(2000);
  // Few enough that comparisons come out both ways. Most are good addresses too.
  return () => random.pick([0, 0, 4, 8, 200, -4]);
}

function runOnce(
  machine: Machine,
  name: string,
  { parts }: Operation,
  random: Random,
  size: number,
): Outcome | undefined {
  let word = FIRST_WORD;
  let register = 0;
  const operands = parts.flatMap((part, index) => {
    const values = valuesFor(part.name, random);
    const distance = part.name === "Branch" ? JUMP_DISTANCE : CONDITIONAL_DISTANCE;
    if (index === 0) [register, machine.words[HIGH_SLOT.index]] = [values(), values()];
    return part.encodings.flatMap(({ name: encoding, length }, position) => {
      const value = SIZE_OPERAND[part.name] === position ? size : values();
      machine.words[++word] = value;
      if (encoding === "r" && index === 0) register = value;
      if (encoding === "function") return name === CALL_LISTED ? [] : littleEndian(FUNCTION_AT, 2);
      if (encoding === "arguments") return Array<number>((machine.parameters = size)).fill(word);
      if (encoding === "table") return [0, ...littleEndian(JUMP_DISTANCE, 2)];
      const [byWord, byOffset] = [/^(any|s)$/.test(encoding), /^(f|field)$/.test(encoding)];
      const isTarget = /^(ahead|back|far)$/.test(encoding);
      const number = byWord ? word : byOffset ? 4 * word : isTarget ? distance : value;
      return littleEndian(number, length as number);
    });
  });
  return machine.run(name, operands, register);
}

function meanOf(outcomes: Outcome[]): number | undefined {
  const total = outcomes.reduce((sum, { cycles }) => sum + cycles, 0);
  return outcomes.length > 0 ? total / outcomes.length : undefined;
}

function timeOf(machine: Machine, name: string, operation: Operation): OperationCycles {
  if (NEVER_RETURNING.includes(operation.parts[0]?.name)) return { through: 0 };
  const random = new Random(1);
  const isTaken = ({ distance }: Outcome): boolean =>
    Math.abs(Math.abs(distance) - CONDITIONAL_DISTANCE) < SLACK;
  const timeAt = (size: number): OperationCycles => {
    const outcomes = Array.from({ length: SAMPLES }).flatMap(
      () => runOnce(machine, name, operation, random, size) ?? [],
    );
    const taken = meanOf(outcomes.filter(isTaken));
    const through = meanOf(outcomes.filter((outcome) => !isTaken(outcome))) ?? taken;
    if (through === undefined) throw new Error(`${name} traps on all that valuesFor() gives it.`);
    return { through, taken };
  };
  const small = timeAt(SMALL);
  if (!operation.parts.some((part) => part.name in SIZE_OPERAND)) return small;
  const each = (timeAt(LARGE).through - small.through) / (LARGE - SMALL);
  return { ...small, through: small.through - SMALL * each, each };
}

/** JSON, with a line for each operation. `assembly` is the interpreter that holds them. */
export function timeOperations(assembly: string, catalogue: readonly Operation[]): string {
  const machine = new Machine(assembly);
  const named = new Map(catalogue.map((operation) => [nameInC(operation), operation]));
  named.set(CALL_LISTED, parseOperation("Call function arguments"));
  named.set(END_CHAIN, parseOperation("EndChain"));
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Math.round(10 * value) / 10 : value;
  const lines = [...named].map(
    ([name, operation]) =>
      `"${name}": ${JSON.stringify(timeOf(machine, name, operation), rounded)}`,
  );
  return `{\n${lines.join(",\n")}\n}\n`;
}
