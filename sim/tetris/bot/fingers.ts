// Presses the buttons for the cart's bot, so that it can play any mode as a person would.
import { COLUMNS, Input, Report, State } from "../contract.ts";
import { Cart } from "../tetris-host.ts";

/** By rotation. */
const TURNS: readonly Input[][] = [
  [],
  [Input.Button3],
  [Input.Button3, Input.Button3],
  [Input.Button2],
];
/** Longer than any long press. */
const LONGEST_DROP_MS = 1000;

export class Fingers {
  /** A copy of the game, on which the bot thinks and the presses are rehearsed. */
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
    if (this.game.exports.isWaiting()) return this.tap(Input.Button5);
    if (this.game.exports.state() !== State.Falling) return [0];

    const { exports } = this.trial;
    const start = this.game.snapshot();
    this.trial.restore(start);
    const turns = (exports.botRotation() - exports.activeRotation()) & 3;
    const x = exports.botX();
    this.trial.restore(start);

    const inputs: number[] = [];
    let locked = false;
    const rehearse = (levels: readonly number[]): void => {
      for (let at = 0; at < levels.length && !locked; at++) {
        inputs.push(levels[at]);
        locked = (exports.step(levels[at]) & (Report.Lock | Report.GameOver)) !== 0;
      }
    };
    rehearse(Array<number>(this.tapMs).fill(0));
    for (const turn of TURNS[turns]) rehearse(this.tap(turn));
    for (let taps = 0; taps < COLUMNS && exports.activeX(0) !== x; taps++) {
      rehearse(this.tap(exports.activeX(0) > x ? Input.Button6 : Input.Button7));
    }
    rehearse(this.hold(Input.Button5, LONGEST_DROP_MS));
    return inputs;
  }

  private tap(job: Input): number[] {
    return [...this.hold(job, this.tapMs), ...Array<number>(this.tapMs).fill(0)];
  }

  private hold(job: Input, ms: number): number[] {
    return Array<number>(ms).fill(1 << this.game.exports.buttonFor(Math.log2(job)));
  }
}
