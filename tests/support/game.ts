import { expect } from "vitest";
import { BlockKind, Input, Mode, Report } from "../../sim/tetris/contract.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import type { Picture } from "../../sim/console/picture.ts";
import { byName } from "../../sim/console/names.ts";
import { activeOf, type GameResult, resultOf } from "../../sim/tetris/result.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { HUD, readCells, readText, type Box } from "./pixels.ts";
import { boardWith, positionOf, rows, times } from "./shapes.ts";

export const { Button1, Button2, Button3, Button4, Button5, Button6, Button7, Button8 } = Input;
export const { Left, Right, Ccw, Cw, Soft, Hard, Hold, Pause, Retry, Click, Menu } = Input;
export const { Flip, LimitLeft, LimitRight } = Input;

/** By their names in scripts. */
export const MODES = byName(Mode);
/** Those of the first release. */
export const MODE_NAMES = ["classic", "marathon", "sprint", "ultra", "arcade", "five"];
export const SOLO_MODES = [...MODE_NAMES, "dig", "practice"];
export const SRS_MODES = ["marathon", "sprint", "ultra"];

/** For how long a tap is down, and how long the next press waits. */
const TAP_MS = 20;

/** The starting block for a script's set-up lines, which may also be joined by `;`. */
export function blockOf(...lines: string[]): Uint8Array {
  const text = lines.join("\n").replaceAll(";", "\n");
  return blockOfSetUp([text], loadCart());
}

export function gameOf(...lines: string[]): Game {
  return new Game(blockOf(...lines));
}

/** Set-up lines for a game that its first lock ends. That piece is on the ground. */
export function doomed(mode = "classic"): string {
  const active = SRS_MODES.includes(mode) ? "T 0 3 -2" : "T 0 0 18";
  return `mode ${mode}; active ${active}; ${rows(times(20, "....XX...."))}`;
}

export interface PowerUp {
  seed?: number;
  held?: number;
  cart?: Cart;
}

/** A game in the simulator, played by a test. Times are step numbers, as in a script. */
export class Game {
  readonly cart: Cart;
  readonly startReport: number;
  /** The last step that has run. */
  now = 0;
  private down: number;
  private redrawDue = true;
  private readonly reports: [step: number, report: number][] = [];

  constructor(block: Uint8Array | null, { seed = 0, held = 0, cart = loadCart() }: PowerUp = {}) {
    this.cart = cart;
    this.startReport = this.cart.start(block, seed, held);
    this.down = held;
  }

  /** Runs up to and including the step. */
  to(step: number): this {
    if (step < this.now) throw new RangeError(`step ${step} is past: this is step ${this.now}`);
    if (step > this.now) this.run(this.down, step);
    return this;
  }

  wait(ms: number): this {
    return this.to(this.now + ms);
  }

  /** Exactly these inputs are down from the given step on. */
  set(inputs: number, at: number = this.now + 1): this {
    this.to(at - 1);
    this.down = inputs;
    return this.to(at);
  }

  press(inputs: number, at: number = this.now + TAP_MS): this {
    return this.set(this.down | inputs, at);
  }

  release(inputs: number, at: number = this.now + TAP_MS): this {
    return this.set(this.down & ~inputs, at);
  }

  hold(inputs: number, ms: number, at?: number): this {
    return this.press(inputs, at).release(inputs, this.now + ms);
  }

  tap(inputs: number, at?: number): this {
    return this.hold(inputs, TAP_MS, at);
  }

  taps(...sequence: number[]): this {
    for (const inputs of sequence) this.tap(inputs);
    return this;
  }

  /** Flips the inputs at `at`, with contacts that chatter until 8 ms later. */
  bounce(inputs: number, at: number): this {
    for (const ms of [0, 1, 2, 4, 5, 7, 8]) this.set(this.down ^ inputs, at + ms);
    return this;
  }

  get result(): GameResult {
    return resultOf(this.cart);
  }

  /** The piece in play, written as in a script's `active` line. */
  get active(): string | null {
    const active = activeOf(this.cart);
    return active && positionOf(active);
  }

  /** The steps so far that reported the event. */
  stepsWith(event: Report): number[] {
    return this.reports.filter(([, report]) => report & event).map(([step]) => step);
  }

  stored(): Uint8Array {
    return this.cart.save(BlockKind.Stored);
  }

  /** Draws as a host does, so a missing Report.Redraw leaves the picture stale. */
  picture(): Picture {
    if (this.redrawDue) this.cart.exports.draw();
    this.redrawDue = false;
    return this.cart.screen.picture;
  }

  text(box?: Box): string {
    return readText(this.picture(), box).join(" ");
  }

  /** Checks all 200 cells on the screen; see `boardWith`. */
  shows(...layers: string[]): this {
    expect(readCells(this.picture()), `step ${this.now}`).toEqual(boardWith(...layers));
    return this;
  }

  showsHud(text: string): this {
    expect(this.text(HUD), `step ${this.now}`).toBe(text);
    return this;
  }

  has(position: string | null): this {
    expect(this.active, `step ${this.now}`).toBe(position);
    return this;
  }

  is(expected: Partial<GameResult>): this {
    expect(this.result, `step ${this.now}`).toMatchObject(expected);
    return this;
  }

  protected run(inputs: number, lastStep: number): void {
    const { step } = this.cart.exports;
    while (this.now < lastStep) {
      const report = step(inputs);
      this.now++;
      if (!(report & Report.Redraw)) continue;
      this.reports.push([this.now, report]);
      this.redrawDue = true;
    }
  }
}
