// What holds in every mode, whatever is pressed.
import { describe, expect, it } from "vitest";
import { BlockKind, BUTTON_MASK, Piece, Report, State } from "../../sim/tetris/contract.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import { activeOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, Hold, MODE_NAMES, Pause, SOLO_MODES, SRS_MODES } from "../support/game.ts";
import { BUTTONS, EVERYTHING, forSeeds, mash, mashWithBot } from "../support/random-play.ts";
import { randomStart, STEERING } from "../support/random-play.ts";
import { cellsOf, positionOf } from "../support/shapes.ts";

const cart = loadCart();
const twin = loadCart();
const { exports } = cart;

function countCells(topRow: number): { cells: number; fullRows: number } {
  const counts = Array.from({ length: 20 - topRow }, (_, row) => {
    let count = 0;
    for (let x = 0; x < 10; x++) if (exports.cellAt(x, topRow + row)) count++;
    return count;
  });
  const fullRows = counts.filter((count) => count === 10).length;
  return { cells: counts.reduce((sum, count) => sum + count), fullRows };
}

function checkActivePiece(topRow: number): void {
  const active = activeOf(cart);
  if (!active) return;
  const [left, top] = positionOf(active).split(" ").slice(2).map(Number);
  cellsOf(active.piece, active.rotation).forEach(([dx, dy], index) => {
    const [x, y] = active.cells[index];
    if (x !== left + dx || y !== top + dy) throw new Error("the piece has lost its shape");
    const inside = x >= 0 && x < 10 && y >= topRow && y < 20;
    if (!inside || exports.cellAt(x, y)) throw new Error(`the piece overlaps at (${x}, ${y})`);
  });
}

const stateOf = (of: Cart) => Buffer.from(of.save(BlockKind.Snapshot)).toString("hex");

describe.each(MODE_NAMES)("%s", (mode) => {
  const topRow = SRS_MODES.includes(mode) ? -2 : 0;

  it("conserves cells, overlaps nothing and never lowers the score", () => {
    let rowsCleared = 0;
    forSeeds(4, (random) => {
      cart.start(randomStart(random, mode));
      let [placed, score] = [countCells(topRow).cells, 0];
      for (const inputs of mashWithBot(cart, random, STEERING, 15_000)) {
        const report = exports.step(inputs);
        if (exports.score() < score) throw new Error("the score fell");
        score = exports.score();
        if (!(report & Report.Redraw)) continue;
        checkActivePiece(topRow);
        if (report & Report.Lock) placed += 4;
        const { cells, fullRows } = countCells(topRow);
        if (fullRows > 0 !== (exports.state() === State.Spawn)) throw new Error("a stray full row");
        if (cells + 10 * (exports.lines() - fullRows) !== placed) throw new Error("cells changed");
      }
      rowsCleared += exports.lines();
    });
    expect(rowsCleared).toBeGreaterThan(5);
  });

  it(
    mode === "five" ? "deals only its five pieces" : "deals bags of seven different pieces",
    () => {
      let bags = 0;
      forSeeds(30, (random) => {
        cart.start(blockOf(`mode ${mode}; seed ${random.next()}`));
        const dealt = [exports.activePiece()];
        for (const inputs of mash(random, STEERING, 30_000)) {
          const [held, hadPiece] = [exports.heldPiece(), exports.activePiece()];
          // A hold in a flash would hide the piece that it takes.
          const report = exports.step(hadPiece ? inputs : inputs & ~Hold);
          const isNew = !hadPiece || report & Report.Lock || (report & Report.Hold && !held);
          if (isNew && exports.activePiece()) dealt.push(exports.activePiece());
        }
        for (; dealt.length >= 7; bags++) {
          const bag = dealt
            .splice(0, 7)
            .map((piece) => Piece[piece])
            .sort()
            .join("");
          expect(bag).toMatch(mode === "five" ? /^[IOTSL]+$/ : /^IJLOSTZ$/);
        }
      });
      expect(bags).toBeGreaterThan(20);
    },
  );

  it("is not changed by a pause of any length, whatever is pressed in it", () => {
    /** Long enough for a late release to count, and for the drop guard to forget it. */
    const quiet = Array<number>(41).fill(0);
    forSeeds(20, (random) => {
      const block = randomStart(random, mode);
      for (const each of [cart, twin]) each.start(block);
      for (let round = 0; round < 30; round++) {
        // A pause voids gestures and restarts the repeat, so it comes when nothing is held.
        for (const inputs of [...mash(random, STEERING, random.below(600)), ...quiet]) {
          for (const each of [cart, twin]) each.exports.step(inputs);
        }
        if (exports.state() === State.GameOver) break;
        const idle = mash(random, STEERING, random.pick([0, 1, 40, 3000]));
        for (const inputs of [Pause, 0, ...idle, ...quiet, Pause]) exports.step(inputs);
        twin.exports.step(0);
        expect(stateOf(cart)).toBe(stateOf(twin));
      }
    });
  });

  it("is changed by neither drawing nor saving", () => {
    forSeeds(3, (random) => {
      const block = randomStart(random, mode);
      for (const each of [cart, twin]) each.start(block);
      for (const inputs of mash(random, EVERYTHING, 10_000)) {
        if (exports.step(inputs) !== twin.exports.step(inputs)) throw new Error("reports differ");
        if (random.below(100)) continue;
        exports.draw();
        exports.save(random.pick([BlockKind.Stored, BlockKind.Snapshot]));
      }
      expect(stateOf(cart)).toBe(stateOf(twin));
    });
  });
});

/** A board logs the buttons that counted, and a desktop the direct actions too. */
it.each([...SOLO_MODES, "demo", "versus"])("%s replays from any new game's snapshot", (mode) => {
  let games = 0;
  forSeeds(6, (random) => {
    const held = random.pick([0, 0, 0x81, random.below(256)]);
    const pool = random.pick([BUTTONS, EVERYTHING]);
    const countedIn = (report: number) =>
      pool === BUTTONS ? report & BUTTON_MASK : exports.countedInputs();
    cart.start(randomStart(random, mode), 0, held);
    twin.start(cart.save(BlockKind.Snapshot), random.next());
    mash(random, pool, pool === BUTTONS ? 80_000 : 20_000).forEach((inputs, step) => {
      const report = exports.step(step < 30 ? inputs | held : inputs);
      const replayed = twin.exports.step(countedIn(report));
      if (report & Report.NewGame || step % 5000 === 4999) {
        expect(stateOf(twin), `step ${step + 1}`).toBe(stateOf(cart));
      }
      if ((report ^ replayed) & ~(BUTTON_MASK | Report.Redraw | Report.Save)) {
        throw new Error(`step ${step + 1} reports ${report}, and its replay ${replayed}`);
      }
      if (report & Report.NewGame) {
        twin.start(cart.save(BlockKind.Snapshot), random.next());
        games++;
      }
    });
  });
  expect(games).toBeGreaterThan(6);
});
