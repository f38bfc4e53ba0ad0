/** Sessions of the real cart: the calls that the firmware would make during a game. */
import { BlockKind, Mode, Report } from "../../sim/tetris/contract.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { Cart } from "../../sim/tetris/tetris-host.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import type { Replay } from "../../sim/console/script/replay.ts";
import { CONTRACT_EXPORTS } from "../../compiler/contract-functions.ts";
import { type Host, importsOf } from "../../compiler/pack-cart.ts";
import type { Action } from "./runner.ts";

/** A host that calls what the firmware does, and offers whatever the cart imports. */
export function hostFor(wasm: Uint8Array, memoryBytes: number): Host {
  return {
    exports: CONTRACT_EXPORTS.map(({ name }) => name),
    imports: importsOf(wasm),
    memoryBytes,
  };
}

/** The benchmark plays other seeds, so that it does not measure the very game that was trained on. */
const TRAINING = {
  seed: 1000,
  games: [
    { setUp: ["mode classic"], steps: 15_000 },
    { setUp: ["mode marathon", "setting stats on"], steps: 20_000 },
    { setUp: ["mode arcade"], steps: 10_000 },
    { setUp: ["mode ultra"], steps: 5_000 },
    { setUp: ["mode versus", "level 10"], steps: 5_000 },
  ],
};

export function startingBlock(cart: Cart, mode: Mode, seed: number): Uint8Array {
  return blockOfSetUp([`mode ${Mode[mode]}`, `seed ${seed}`], cart);
}

/** Plays the replay on a fresh `cart` to learn when it asks to be drawn or saved. */
export function sessionOf(cart: Cart, { block, changes, end }: Replay): Action[] {
  const session: Action[] = [
    { kind: "instantiate" },
    { kind: "write", address: cart.exports.block(), bytes: block },
  ];
  const call = (name: string, ...args: number[]): void => {
    const last = session.at(-1)!;
    if (last.kind === "call" && last.name === name && last.args[0] === args[0]) last.times++;
    else session.push({ kind: "call", name, args, times: 1 });
  };
  const inSlices = (name: "drawSlice" | "saveSlice"): void => {
    do call(name);
    while (cart.exports[name]());
  };
  const answer = (report: number): void => {
    if (report & Report.NewGame) {
      call("save", BlockKind.Snapshot);
      cart.exports.save(BlockKind.Snapshot);
    }
    if (report & Report.Save) inSlices("saveSlice");
    if (report & Report.Redraw) inSlices("drawSlice");
  };

  call("start", 0, 0);
  answer(cart.start(block));
  let [inputs, nextChange] = [0, 0];
  for (let step = 1; step <= end; step++) {
    if (changes[nextChange]?.at === step) inputs = changes[nextChange++].inputs;
    call("step", inputs);
    answer(cart.exports.step(inputs));
  }
  call("score");
  return session;
}

/** Typical play, to tune the set of operations on: short games of the bot. */
export function trainingSession(wasm: Uint8Array): Action[] {
  const module = new WebAssembly.Module(new Uint8Array(wasm));
  return TRAINING.games.flatMap(({ setUp, steps }) => {
    const cart = loadCart();
    const block = blockOfSetUp([...setUp, `seed ${TRAINING.seed}`], cart);
    return sessionOf(new Cart(module), recordBotGame(cart, block, { maxSteps: steps }));
  });
}
