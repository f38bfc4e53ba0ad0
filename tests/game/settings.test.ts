// Each setting is changed in the menu, and then shown to work.
import { expect, it } from "vitest";
import { Mode, Report } from "../../sim/tetris/contract.ts";
import {
  blockOf,
  Button1,
  Button2,
  Button3,
  Button4,
  Button5,
  Button6,
  Button7,
} from "../support/game.ts";
import { Button8, Game, gameOf, Hard, Retry } from "../support/game.ts";
import { choose, openMenu, select, selectedRow } from "../support/menu.ts";
import { blockAt, LEFT_MARGIN, letterOfColour, pixelsIn, RIGHT_MARGIN } from "../support/pixels.ts";
import { withFields } from "../support/save-block.ts";
import { boardWith, rows } from "../support/shapes.ts";

const DEFAULTS = [
  "Delay 167",
  "Repeat 33",
  "Long press 250",
  "Ghost On",
  "Stats Off",
  "Extra btns Off",
  "Patterns Off",
  "Soft drop 33",
  "Clear wait 150",
  "Previews 2",
  "Countdown Off",
  "Drop guard 100",
  "Log Off",
];

/** From the first row, round to the first again. */
function everyRow(game: Game): string[] {
  const rows = [selectedRow(game)];
  while (selectedRow(game.tap(Button3)) !== rows[0]) rows.push(selectedRow(game));
  return rows;
}

const openSettings = (game: Game) => choose(openMenu(game), "Settings");

/** Taps the buttons on a setting's row, sees what it then says, and resumes the game. */
function adjust(game: Game, buttons: number[], row: string): Game {
  select(openSettings(game), row.replace(/ \S+$/, "")).taps(...buttons);
  expect(selectedRow(game)).toBe(row);
  return game.taps(Button4, Button4, Button4);
}

function stepsAfterPress(game: Game, button: number, ms: number, event: Report): number[] {
  const from = game.press(button).now;
  return game
    .release(button, from + ms)
    .stepsWith(event)
    .filter((step) => step >= from)
    .map((step) => step - from);
}

it("repeat delay and rate", () => {
  const game = gameOf("mode marathon; active O 0 -1 5");
  adjust(adjust(game, [Button6], "Delay 150"), [Button7], "Repeat 50");
  expect(stepsAfterPress(game, Button7, 260, Report.Move)).toEqual([0, 150, 200, 250]);
});

it.each([
  ["marathon", 300],
  ["classic", 500],
])("long press, which in %s then takes %i ms", (mode, ms) => {
  const game = adjust(gameOf(`mode ${mode}`), [Button7, Button7, Button7], "Long press 300");
  expect(stepsAfterPress(game, Button5, 600, Report.HardDrop)).toEqual([ms]);
  expect(stepsAfterPress(game, Button4, 600, Report.Hold)).toEqual([ms]);
});

it("ghost", () => {
  const game = gameOf("mode arcade; pieces T").shows("t 0 3 18", "T 0 3 0");
  adjust(game, [Button5], "Ghost Off").shows("T 0 3 0");
  adjust(game, [Button6], "Ghost On").shows("t 0 3 18", "T 0 3 0");
});

it("stats", () => {
  const block = withFields(blockOf("mode sprint; level 2"), { score: 4321, lines: 17 });
  const game = adjust(new Game(block), [Button7], "Stats On");
  game.wait(1999 - game.result.playedMs);
  expect(game.text(LEFT_MARGIN)).toBe("SPRINT SCORE 4321 TIME 0:01 BEST");
  expect(game.text(RIGHT_MARGIN)).toBe("LEVEL 3 ROWS 17/40");
  expect(game.wait(1).text(LEFT_MARGIN)).toContain("TIME 0:02");
  adjust(game, [Button7], "Stats Off");
  expect(`${game.text(LEFT_MARGIN)} ${game.text(RIGHT_MARGIN)}`).toBe("TIME 0:02 ROWS 17/40");
});

it.each([
  ["marathon", "T", -1],
  ["classic", null, 0],
])("extra buttons, which hold and hard-drop at once in %s", (mode, hold, y) => {
  const game = adjust(gameOf(`mode ${mode}; pieces T O I`), [Button7], "Extra btns On");
  game.press(Button1).has(`O 0 3 ${y}`).is({ hold });
  game
    .press(Button8)
    .wait(600)
    .has(`I 0 3 ${y}`)
    .is({ board: boardWith("O 0 3 18") });
});

it("patterns, which tell the pieces apart without their colours", () => {
  const game = adjust(gameOf(rows("IOTSZJLX..")), [Button7], "Patterns On");
  const looks = [..."IOTSZJLX"].map((letter, x) =>
    pixelsIn(game.picture(), blockAt(x, 19))
      .map((rgb) => letterOfColour(rgb) === letter)
      .join(),
  );
  expect(new Set(looks).size).toBe(8);
});

it("all outlast a restart and a power cycle", () => {
  const game = openSettings(new Game(null));
  expect(everyRow(game).slice(0, DEFAULTS.length)).toEqual(DEFAULTS);
  DEFAULTS.forEach((_, row) => game.taps(row === 8 ? Button6 : Button7, Button3));
  const changed = everyRow(select(game, "Delay"));
  expect(changed.filter((row) => DEFAULTS.includes(row))).toEqual([]);
  expect(everyRow(openSettings(new Game(game.tap(Retry).stored())))).toEqual(changed);
});

it("Defaults resets them, only when it is chosen, and keeps the records", () => {
  const game = gameOf("mode marathon; setting ghost off; setting repeat-delay 50");
  while (game.result.state !== "game-over") game.tap(Hard);
  select(openSettings(game), "Defaults").taps(Button6, Button7);
  expect(selectedRow(game.tap(Button3))).toBe("Delay 50");
  expect(everyRow(game.taps(Button2, Button5, Button7, Button3)).slice(0, DEFAULTS.length)).toEqual(
    DEFAULTS,
  );
  expect(game.cart.exports.recordOf(Mode.Marathon, 0)).toBeGreaterThan(0);
});
