// The bot knows no rules. It tries each sequence of presses on a copy of the game, and keeps the
// one that leaves the best stack.
import { COLUMNS, Input, Report, State } from "../../../assembly/contract.ts";
import { Cart } from "../../cart.ts";
import { untidiness } from "./judge.ts";

const TURNS: readonly Input[][] = [
  [],
  [Input.Button3],
  [Input.Button2],
  [Input.Button3, Input.Button3],
];
/** Longer than any long press. */
const LONGEST_DROP_MS = 1000;

export class Planner {
  private readonly trial: Cart;

  /** Each tap is down for `tapMs` and then up for as long. */
  constructor(
    private readonly game: Cart,
    private readonly tapMs: number,
  ) {
    this.trial = new Cart(game.module);
  }

  /** The buttons to hold in each of the next steps, up to the lock of the piece in play. */
  nextInputs(): number[] {
    const { exports } = this.game;
    if (exports.isWaiting()) return this.tap(Input.Button5);
    if (exports.state() !== State.Falling) return [0];

    const start = this.game.snapshot();
    let best = { cost: Infinity, inputs: [0] };
    for (const turns of TURNS) {
      for (let shift = -COLUMNS / 2; shift <= COLUMNS / 2; shift++) {
        const moves = Array<Input>(Math.abs(shift)).fill(shift < 0 ? Input.Button6 : Input.Button7);
        this.trial.restore(start);
        const inputs = this.tryOut([...turns, ...moves]);
        // Of two ways to one place, the shorter wins.
        const cost = this.outcome() + inputs.length / 10_000;
        if (cost < best.cost) best = { cost, inputs };
      }
    }
    return best.inputs;
  }

  private tap(job: Input): number[] {
    return [...this.hold(job, this.tapMs), ...Array<number>(this.tapMs).fill(0)];
  }

  private hold(job: Input, ms: number): number[] {
    return Array<number>(ms).fill(1 << this.game.exports.buttonFor(Math.log2(job)));
  }

  private tryOut(taps: readonly Input[]): number[] {
    const rest = Array<number>(this.tapMs).fill(0);
    const inputs = rest.concat(
      ...taps.map((job) => this.tap(job)),
      this.hold(Input.Button5, LONGEST_DROP_MS),
    );
    const { step } = this.trial.exports;
    const lockAt = inputs.findIndex((levels) => step(levels) & (Report.Lock | Report.GameOver));
    return lockAt < 0 ? inputs : inputs.slice(0, lockAt + 1);
  }

  private outcome(): number {
    const { exports } = this.trial;
    while (exports.state() === State.Spawn) exports.step(0);
    const lost = exports.state() === State.GameOver && !exports.won();
    return untidiness(this.trial) + (lost ? 1e6 : 0);
  }
}
