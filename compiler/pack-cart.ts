/** The wasm3 port's build step: Wasm in, a packed cart out. docs/internals/wasm3-port.md explains each stage. */
import { createHash } from "node:crypto";
import { load } from "./wasm3/load.ts";
import type { Host } from "./wasm3/load.ts";
import type { Chain } from "./pack/chains.ts";
import { lowerProgram, pack } from "./pack/index.ts";
import type { Lowered, Packed, Room } from "./pack/index.ts";
import { optimise } from "./passes/index.ts";
import { WORD_BYTES, stepsOf } from "./wasm3/program.ts";
import type { Constant, Signature } from "./wasm3/program.ts";
import { OPERATIONS } from "./operations/index.ts";

export { importsOf, type Host, type HostFunction } from "./wasm3/load.ts";
export { Refusal } from "./wasm3/refusal.ts";

export interface PackedCart {
  /** For `executor_load`. */
  bytes: Uint8Array;
  /** The C function that each opcode stands for, and a hash of that list. */
  opcodes: string[];
  setHash: number;
  /** Those of the functions that the linker must join from links. */
  chains: Chain[];
  /** The imports that it calls, as places in the host's list. */
  imports: number[];
  /** For `executor_call`, by export. None is 0. */
  entries: Record<string, number>;
  /** What a call of an export without a result gives is meaningless. */
  exports: Signature[];
  /** The RAM that the executor takes before linear memory. */
  workBytes: number;
  /** Where in that RAM the Wasm's globals lie, as words in their order. */
  globalsAt: number;
  globalCount: number;
  /**
   * The stack overflows when the calls under way cost more than `bytes` or, without that, than the
   * room above the heap's top. Keys are Wasm indices.
   */
  recursion: { bytes?: number; costs: Map<number, number> };
  /** Its instructions, for the meter to time. */
  code: Packed;
  /** For an address of `executor_trace`: its place in the Wasm, then each call inlined there. */
  wasmOffsetsAt(address: number): number[];
  /** In order, each with its place in the Wasm if it has one. */
  instructionSizes(): { bytes: number; wasmOffset?: number }[];
}

/** All that does not depend on the set of operations. */
export function prepare(wasm: Uint8Array, host: Host, isForSpeed = false): Lowered {
  const program = load(wasm, host);
  optimise(program, isForSpeed);
  return lowerProgram(program, isForSpeed);
}

export function asCart({ program, frames }: Lowered, packed: Packed): PackedCart {
  const { exports, globals } = program;
  return {
    bytes: packed.bytes,
    opcodes: packed.opcodes,
    setHash: createHash("sha256").update(packed.opcodes.join()).digest().readUInt32LE(),
    chains: [...packed.chains.values()],
    imports: program.routines
      .flatMap(stepsOf)
      .filter(({ name }) => name === "Import")
      .map(({ inputs }) => (inputs[0] as Constant).value),
    entries: Object.fromEntries(
      exports.map(({ name, index }) => [name, packed.functionAddresses.get(index)!]),
    ),
    exports,
    workBytes: packed.workBytes,
    globalsAt: frames.firstGlobal * WORD_BYTES,
    globalCount: globals.length,
    recursion: { bytes: packed.stackBytes, costs: frames.recursionCosts },
    code: packed,
    instructionSizes: () =>
      packed.instructions.map(({ bytes, items }) => ({ bytes, wasmOffset: items[0].offsets?.[0] })),
    wasmOffsetsAt(address) {
      // A trace gives the byte after the opcode, or for a call the byte after its last.
      const found = packed.instructions.findLast((instruction) => instruction.address < address);
      if (!found || address > found.address + found.bytes) return [];
      return (found.items.find(({ mayTrap }) => mayTrap) ?? found.items[0]).offsets ?? [];
    },
  };
}

/** Needs Node alone. Throws a Refusal for what the executor cannot do. */
export function packCart(wasm: Uint8Array, host: Host): PackedCart {
  return packLowered(prepare(wasm, host));
}

export function packLowered(lowered: Lowered, room?: Room): PackedCart {
  return asCart(lowered, pack(lowered, OPERATIONS, room));
}
