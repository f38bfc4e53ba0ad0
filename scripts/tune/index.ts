/** Chooses the set's tuned operations for a cart, from a profile of its typical use. */
import { asCart, prepare, type Host } from "../../compiler/pack-cart.ts";
import type { Weight } from "../../compiler/pack/cover.ts";
import { TIE_BREAK, pack, type Lowered } from "../../compiler/pack/index.ts";
import type { Operation } from "../../compiler/pack/operation.ts";
import { buildRunner, type Action } from "./runner.ts";
import { setOf } from "../../compiler/operations/index.ts";
import { choose } from "./choose.ts";

/**
 * The trade between flash and time: the bytes worth spending on one cycle in a step that takes all
 * the time. A step's weight goes with a power of its share below one, so that rare work that a player
 * waits for, such as a row clear, counts for something beside the idle step.
 */
const BYTES_PER_CYCLE = 130;
const SHARE_POWER = 0.75;
/** The share of all instructions run from which an operation gets a dispatch of its own. */
const HOT_SHARE = 0.0012;
/** So does one with this share of the code, since it is likely to run often in some other cart. */
const COMMON_SHARE = 0.008;
/** The dictionary depends on the set, and the set on the dictionary. */
const ROUNDS = 2;

/** Plays the session with general operations only, so that every item's runs are counted. */
function profile(lowered: Lowered, host: Host, training: Action[]): void {
  const generals = setOf([]);
  const plain = pack(lowered, generals);
  const play = buildRunner(["-O1"], generals);
  const { counts } = play(asCart(lowered, plain), host, training);
  for (const { address, items } of plain.instructions) items[0].count = counts.get(address) ?? 0;
}

/** The lines of set/tuned.ts. */
export function tune(wasm: Uint8Array, host: Host, training: Action[]): string[] {
  const lowered = prepare(wasm, host);
  profile(lowered, host, training);
  const { runs } = lowered;
  const total = runs.flatMap((run) => run.items).reduce((sum, item) => sum + item.count, 1);
  const weight: Weight = ({ count }) =>
    TIE_BREAK + BYTES_PER_CYCLE * (count / total) ** SHARE_POWER;

  const generals = setOf([]);
  let packed = pack(lowered, generals);
  const opcodesTaken = packed.opcodes.length;
  for (let round = 0; round < ROUNDS; round++) {
    const chosen = choose({ runs, dictionary: packed.dictionary, weight, opcodesTaken }, generals);
    packed = pack(lowered, [...generals, ...chosen]);
  }

  const usage = new Map<Operation, { runs: number; places: number }>();
  for (const { operation, items } of packed.instructions) {
    const { runs, places } = usage.get(operation) ?? { runs: 0, places: 0 };
    usage.set(operation, { runs: runs + items[0].count, places: places + 1 });
  }
  return [...usage]
    .flatMap(([operation, { runs, places }]) => {
      const isHot = runs > HOT_SHARE * total || places > COMMON_SHARE * packed.instructions.length;
      if (isHot && operation.parts[0].name !== "Call") return `${operation.text}, hot`;
      return generals.includes(operation) ? [] : operation.text;
    })
    .sort();
}
