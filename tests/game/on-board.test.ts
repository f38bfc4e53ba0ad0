// Whole games on the virtual boards, with Button2-7 alone. The long ones use the usual panel.
import { expect, it } from "vitest";
import { Mode } from "../../sim/tetris/contract.ts";
import { BOARDS, DEFAULT_BOARD } from "../../boards/index.ts";
import { playOnBoard } from "../../sim/board/play.ts";
import { Fingers } from "../../sim/tetris/bot/fingers.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, Button1, Button2, Button3, Button4, Button5, Button6 } from "../support/game.ts";
import { Button7, Button8, type Game } from "../support/game.ts";
import { differenceOnPanel, GameOnBoard } from "../support/hosts.ts";
import { change, choose, openMenu } from "../support/menu.ts";
import { LEFT_MARGIN } from "../support/pixels.ts";
import { withFields } from "../support/save-block.ts";
import { sampleOf } from "../support/sweep.ts";

/** Lets the bot play until it has cleared a row, and looks at the panel after each of its turns. */
function clearARow(game: Game): void {
  const fingers = new Fingers(game.cart, 12);
  while (game.result.lines === 0 && game.result.state !== "game-over") {
    const levels = fingers.nextInputs();
    const from = game.now + 1;
    levels.forEach((inputs, index) => {
      if (inputs !== levels[index - 1]) game.set(inputs, from + index);
    });
    game.to(from + levels.length - 1).picture();
  }
  expect(game.set(0).wait(20).result.lines, game.result.mode).toBeGreaterThan(0);
}

it.each([
  ["wins a Sprint", "sprint", 0, 40, { won: true }],
  ["plays the end of an Ultra", "ultra", 110_000, 5, { won: true, playedMs: 120_000 }],
])("the bot %s, with the simulator's result and pixels", (_, mode, playedMs, rows, outcome) => {
  const [simulator, chip] = [loadCart(), loadCart()];
  const block = withFields(blockOf(`mode ${mode}`), { playedMs });
  const replay = recordBotGame(simulator, block, { maxSteps: 200_000, tapMs: 12 });
  expect(replay.changes.filter(({ inputs }) => inputs & (Button1 | Button8 | ~0xff))).toEqual([]);
  simulator.exports.draw();

  const { memory, picture } = playOnBoard(DEFAULT_BOARD, replay);
  chip.restore(memory);
  expect(resultOf(chip)).toMatchObject(outcome);
  expect(resultOf(chip).lines).toBeGreaterThanOrEqual(rows);
  expect(resultOf(chip)).toEqual(resultOf(simulator));
  expect(differenceOnPanel(DEFAULT_BOARD, picture, simulator.screen.picture)).toBeUndefined();
});

it("each set of rules is reached from the menu and played to its end", () => {
  // The board's own seed changes with its image, and from a rare one the bot loses Five.
  const game = new GameOnBoard(DEFAULT_BOARD, blockOf("seed 1"));
  for (const mode of sampleOf(["five", "arcade", "marathon", "classic"], 3)) {
    choose(change(openMenu(game), "Mode", mode), "Start").is({ mode, lines: 0, score: 0 });
    clearARow(game);
    expect(game.tap(Button4).text()).toContain("Paused");
    game.tap(Button4);
    while (game.result.state !== "game-over") game.hold(Button5, mode === "classic" ? 510 : 260);
    game.showsHud(`Game Over ${game.result.score}`);
  }
  expect(game.cart.exports.recordOf(Mode.Classic, 0)).toBe(game.result.score);
});

it.each(sampleOf(BOARDS, 2))(
  "$name shows the menu, and play with every switch changed, as the simulator does",
  (board) => {
    const game = openMenu(new GameOnBoard(board, blockOf("mode arcade")));
    choose(game, "Records").showsHud("Records").tap(Button4);
    choose(game, "Remap")
      .showsHud("Remap buttons")
      .taps(Button6, Button7, Button2, Button3, Button5, Button4);
    choose(game, "Settings");
    for (const setting of ["Ghost", "Stats", "Extra btns", "Patterns"]) choose(game, setting);
    game.taps(Button4, Button4, Button4, Button8, Button1, Button8).wait(1000);
    expect(game.text(LEFT_MARGIN)).toContain("TIME 0:01");
  },
);
