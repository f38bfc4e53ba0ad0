/** Gives every instruction its address and its bytes. */
import type { Block, Routine, Target } from "../program.ts";
import { refuse } from "../refuse.ts";
import type { Use } from "./cover.ts";
import type { Dictionary } from "./dictionary.ts";
import { NEAR } from "./encodings.ts";
import type { Addresses } from "./encodings.ts";
import { operandBytes } from "./operation.ts";

/** Functions are found by a 16-bit offset, and a far branch has a signed one. */
const MAX_CODE_BYTES = 0xffff;
const MAX_FUNCTION_BYTES = 0x7fff;

export interface Instruction extends Use {
  address: number;
  /** What follows the operation's index. */
  operandBytes: number[];
}

export interface Assembly {
  instructions: Instruction[];
  /** By function index. The byte there is the frame's size, and the code follows it. */
  functionAddresses: Map<number, number>;
  /** The branches that were packed as near but do not reach, which spoils this assembly. */
  outOfReach: Target[];
}

export const UNPLACED: Addresses = { ofBlock: () => 0, ofFunction: () => 0 };

function nearTargets({ operation, items }: Use): Target[] {
  return items.flatMap(({ operands }, part) =>
    operands.filter(
      (_, position): _ is Target => operation.parts[part].encodings[position] === NEAR,
    ),
  );
}

export function assemble(uses: Use[], dictionary: Dictionary): Assembly {
  const functionAddresses = new Map<number, number>();
  const blockAddresses = new Map<Block, number>();
  let end = 0;
  const place = ({ index, name }: Routine, length: number): number => {
    end += length;
    if (end > MAX_CODE_BYTES) refuse(name, `it ends beyond ${MAX_CODE_BYTES} bytes of code`);
    if (end - functionAddresses.get(index)! > MAX_FUNCTION_BYTES) {
      refuse(name, `it is longer than the ${MAX_FUNCTION_BYTES} bytes that a branch can cross`);
    }
    return end - length;
  };
  const starts = uses.map(({ operation, items, run, start }) => {
    if (!functionAddresses.has(run.routine.index)) functionAddresses.set(run.routine.index, end++);
    if (start === 0) run.labels.forEach((label) => blockAddresses.set(label, end));
    const operands = operandBytes(operation, items, { dictionary, addresses: UNPLACED, here: 0 });
    return place(run.routine, 1 + operands.length);
  });

  const addresses: Addresses = {
    ofBlock: (block) => blockAddresses.get(block)!,
    ofFunction: (index) => functionAddresses.get(index)!,
  };
  const instructions = uses.map((use, position) => ({
    ...use,
    address: starts[position],
    operandBytes: operandBytes(use.operation, use.items, {
      dictionary,
      addresses,
      here: starts[position] + 1,
    }),
  }));
  // The distance counts from somewhere in the instruction, so it is tried from both ends.
  const outOfReach = instructions.flatMap((instruction) =>
    nearTargets(instruction).filter(({ block }) => {
      const fromStart = addresses.ofBlock(block) - (instruction.address + 1);
      return fromStart > 0x7f || fromStart - instruction.operandBytes.length < -0x80;
    }),
  );
  return { instructions, functionAddresses, outOfReach };
}
