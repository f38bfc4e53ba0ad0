import { describe, expect, it } from "vitest";
import { Random } from "../../sim/console/random.ts";
import { Button1, Button2, Button3, Button4, Button5, Button6 } from "../support/game.ts";
import { Button7, Button8, Game, gameOf } from "../support/game.ts";
import { choose, menuRows, openMenu, select, selectedRow } from "../support/menu.ts";
import { LEFT_MARGIN, RIGHT_MARGIN } from "../support/pixels.ts";
import { boardWith } from "../support/shapes.ts";

const BUTTONS = [Button1, Button2, Button3, Button4, Button5, Button6, Button7, Button8];
const DEFAULT_MAP = [Button6, Button7, Button2, Button3, Button5, Button4];

const remapping = () =>
  choose(openMenu(gameOf("pieces T O I; setting extra-buttons on")), "Remap buttons");

/** From the main page: leaves the menu, and uses each of the six jobs. */
function expectToPlayWith(game: Game, [left, right, ccw, cw, drop, pause]: number[]): void {
  game.taps(pause, pause).is({ state: "falling" });
  game.tap(left).has("T 0 2 0").taps(right, right).has("T 0 4 0");
  game.tap(ccw).has("T 3 4 0").taps(cw, cw).has("T 1 4 0");
  game.tap(drop).has("T 1 4 1").hold(pause, 520).has("O 0 3 0");
}

it("asks for each job by name, and shows the answers", () => {
  const game = remapping();
  const jobs = ["Left", "Right", "Turn left", "Turn right", "Drop", "Pause"];
  jobs.forEach((job, index) => {
    expect(menuRows(game).join(" ")).toMatch(/^Press the button for/);
    expect(selectedRow(game)).toBe(job);
    if (index) expect(menuRows(game)).toContain(`${jobs[index - 1]} ${9 - index}`);
    game.tap(BUTTONS[7 - index]);
  });
  game.showsHud("Menu");
});

it("any six buttons play the game and reach the menu, and the other two are the extras", () => {
  const random = new Random(1);
  for (let round = 0; round < 25; round++) {
    const free = [...BUTTONS];
    const map = DEFAULT_MAP.map(() => free.splice(random.below(free.length), 1)[0]);
    const game = remapping().taps(...map);
    expectToPlayWith(game, map);
    game.taps(...free).is({ board: boardWith("O 0 3 18") });

    const [, , , cw, , pause] = map;
    const again = new Game(game.stored());
    expect(again.text(LEFT_MARGIN)).toContain(`BTN ${Math.log2(cw) + 1}`);
    expect(again.text(RIGHT_MARGIN)).toContain(`BTN ${Math.log2(pause) + 1}`);
    again.hold(cw, 520).showsHud("Menu");
  }
});

describe("no mapping locks the player out", () => {
  it("a button cannot be given twice", () => {
    const game = remapping().taps(Button1, Button1, Button2, Button1, Button2);
    expect(selectedRow(game)).toBe("Turn left");
  });

  it("bounce gives one answer, and so do two buttons at once", () => {
    const game = remapping()
      .bounce(Button1, 2000)
      .bounce(Button1, 2100)
      .tap(Button2 | Button3);
    expect(selectedRow(game)).toBe("Turn left");
  });

  it("the press that chose the page is no answer", () => {
    expect(selectedRow(select(openMenu(gameOf()), "Remap").hold(Button5, 800))).toBe("Left");
  });

  it("the last answer does nothing else, however long it is held", () => {
    const game = remapping().taps(Button1, Button2, Button3, Button4, Button5).hold(Button6, 800);
    expect(selectedRow(game.showsHud("Menu"))).toBe("Remap buttons");
  });

  it("ten seconds without an answer keep the old map, as with a dead button", () => {
    const game = remapping().taps(Button1, Button2, Button3, Button4).press(Button8);
    game.wait(9990).showsHud("Remap buttons").wait(10).showsHud("Menu").release(Button8);
    expectToPlayWith(game, DEFAULT_MAP);
  });

  it("so does a power cut half way", () => {
    const game = remapping().taps(Button1, Button2, Button3);
    expectToPlayWith(openMenu(new Game(game.stored())), DEFAULT_MAP);
  });

  it("Defaults brings back the usual map", () => {
    const [up, drop] = [Button3, Button4];
    const game = remapping().taps(Button1, Button2, up, Button8, drop, Button5);
    expect(selectedRow(game.taps(up, drop, up))).toBe("Defaults");
    game.taps(drop, Button2).showsHud("Settings").tap(Button4);
    expectToPlayWith(game, DEFAULT_MAP);
  });
});

it("says whether it finished or timed out, until the next press", () => {
  const footer = (game: Game) => game.text([4, 144, 120, 8]);
  const finished = remapping().taps(...DEFAULT_MAP);
  expect(footer(finished)).toBe("NEW BUTTONS SAVED");
  expect(footer(remapping().wait(10_000))).toBe("CANCELLED: BUTTONS UNCHANGED");
  expect(footer(finished.tap(Button3))).toBe("CHECK SCREEN AND BUTTONS");
});

it("the margin's hint follows the map, even if nothing was drawn meanwhile", () => {
  const game = gameOf().tap(Button4);
  expect(game.text(RIGHT_MARGIN)).toContain("BTN 4");
  game.hold(Button3, 520).taps(Button2, Button2, Button5, ...DEFAULT_MAP.with(5, Button8), Button8);
  expect(game.text(RIGHT_MARGIN)).toContain("BTN 8");
});
