import { describe, expect } from "vitest";
import { BlockKind } from "../../sim/tetris/contract.ts";
import type { Board } from "../../boards/board.ts";
import { CONTROLLERS } from "../../boards/index.ts";
import { BoardGame, type GameSnapshot } from "../../sim/board/play.ts";
import { enlarge, type Picture } from "../../sim/console/picture.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, Game, gameOf, type PowerUp } from "./game.ts";
import { firstDifference } from "./pixels.ts";
import { sampleOf } from "./sweep.ts";

/** The large panel shows columns 4-123 of the simulator's picture, doubled. */
export function differenceOnPanel(
  board: Board,
  shown: Picture,
  simulated: Picture,
): string | undefined {
  return firstDifference(
    shown,
    board.panel.scale === 1 ? simulated : enlarge(simulated, 2, 4, 120),
  );
}

const booted = new Map<string, { device: BoardGame; start: GameSnapshot }>();

/** A boot costs more than most tests, so those with the same start take turns on one board. */
function boot(board: Board, block: Uint8Array | null, buttons: number): BoardGame {
  const key = `${board.name} ${block} ${buttons}`;
  if (!booted.has(key)) {
    const device = new BoardGame(board, { block: block ?? undefined, buttons });
    booted.set(key, { device, start: device.snapshot() });
  }
  const { device, start } = booted.get(key)!;
  device.restore(start);
  return device;
}

/**
 * A game played through a virtual board's pins and in the simulator at once. Each look at it fails
 * unless the panel has the simulator's pixels, so what a test reads is what the panel shows.
 */
export class GameOnBoard extends Game {
  readonly device: BoardGame;
  private readonly chipsCart = loadCart();
  private comparedAt?: number;

  constructor(
    private readonly board: Board,
    block: Uint8Array | null,
    { held = 0 }: PowerUp = {},
  ) {
    super(block, { held });
    this.device = boot(board, block, held);
  }

  /** Unless it starts from a snapshot, the board deals from a seed that only it knows. */
  adoptSeed(): this {
    this.cart.restore(this.device.memory);
    return this;
  }

  override picture(): Picture {
    const picture = super.picture();
    if (this.comparedAt === this.now) return picture;
    this.comparedAt = this.now;
    const difference = differenceOnPanel(this.board, this.device.picture(), picture);
    expect(difference, `step ${this.now}`).toBeUndefined();

    this.chipsCart.restore(this.device.memory);
    expect(this.chipsCart.save(BlockKind.Snapshot)).toEqual(this.cart.save(BlockKind.Snapshot));
    return picture;
  }

  protected override run(inputs: number, lastStep: number): void {
    this.device.hold(inputs, lastStep - this.now);
    super.run(inputs, lastStep);
  }
}

export interface Host {
  /** A game from a script's set-up lines. */
  play(...lines: string[]): Game;
  /** A game from what is stored, or from nothing. */
  powerUp(block: Uint8Array | null, options?: PowerUp): Game;
}

/** Runs the same tests in the simulator and on virtual boards, by default one for each panel. */
export function onEveryHost(
  tests: (host: Host) => void,
  boards: readonly Board[] = CONTROLLERS,
): void {
  describe("simulator", () =>
    tests({ play: gameOf, powerUp: (block, options) => new Game(block, options) }));
  describe.each(boards)("$name", (board) =>
    tests({
      play: (...lines) => new GameOnBoard(board, blockOf(...lines)),
      powerUp: (block, options) => new GameOnBoard(board, block, options).adoptSeed(),
    }),
  );
}

/** For tests in which the kind of panel has little part. Only a full run tries each. */
export function onUsualHosts(tests: (host: Host) => void): void {
  onEveryHost(tests, sampleOf(CONTROLLERS));
}
