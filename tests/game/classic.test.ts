// The states and the rules of Classic: pins in, pixels out.
import { expect, it } from "vitest";
import { Button2, Button3, Button4, Button5, Button6, Button7 } from "../support/game.ts";
import { gameOf } from "../support/game.ts";
import { onUsualHosts } from "../support/hosts.ts";
import { readCells } from "../support/pixels.ts";
import { boardWith, LETTERS, rows, times } from "../support/shapes.ts";

onUsualHosts(({ play, powerUp }) => {
  it("starts by itself at the first power-up", () => {
    const game = powerUp(null).to(1).is({ mode: "classic", state: "falling" });
    const letter = game.active![0];
    game.shows(`${letter} 0 3 0`).showsHud("TETRIS 0").to(700).shows(`${letter} 0 3 1`);
  });

  it("falls a row every 700 ms, and locks when a gravity step is blocked", () => {
    const game = play("active S 0 3 16; pieces O");
    game.to(699).shows("S 0 3 16").to(700).shows("S 0 3 17");
    game.to(1399).shows("S 0 3 17").to(1400).shows("S 0 3 18");
    game.tap(Button6, 2000).to(2099).shows("S 0 2 18");
    game.to(2100).shows("S 0 2 18", "O 0 3 0");
  });

  it("deals a bag of seven, each entering at (3, 0) in its own colour", () => {
    const game = play("seed 5").to(1);
    const dealt = LETTERS.map(() => {
      const top = readCells(game.picture()).slice(0, 2);
      const letter = top.join("").replaceAll(".", "")[0];
      expect(top).toEqual(boardWith(`${letter} 0 3 0`).slice(0, 2));
      game.hold(Button5, 510);
      return letter;
    });
    expect(dealt.sort()).toEqual(LETTERS.toSorted());
  });

  it("stops a piece at the walls and at locked cells", () => {
    const game = play("active O 0 0 18", rows("....X....."));
    game.taps(Button6, Button6).shows("O 0 -1 18", "....X.....");
    game.taps(Button7, Button7, Button7).shows("O 0 1 18", "....X.....");
    play("active I 0 5 3").taps(Button7, Button7).shows("I 0 6 3");
  });

  it("refuses a blocked turn", () => {
    play("active I 1 7 5").taps(Button3, Button2, Button2).shows("I 1 7 5");
    play("active T 0 3 18").taps(Button3, Button2, Button2).shows("T 0 3 18");
  });

  it.each([1, 2, 3, 4])("clears %i rows with no flash, for 100 points each", (count) => {
    const kept = times(4 - count, ".XXXXXXXX");
    const stack = [...kept.map((row) => `${row}.`), ...times(count, "XXXXXXXXX.")];
    const game = play("active I 1 7 16; pieces T", rows("SZ........", stack)).tap(Button5);
    game.shows("T 0 3 0", "SZ........", ...kept.map((row) => `${row}I`));
    game.showsHud(`TETRIS ${100 * count}`);
  });

  it("clears rows that lie apart, and lets nothing fall into a gap", () => {
    const stack = ["JJJJJJJJJ.", "L.L.L.L.L.", "ZZZZZZZZZ.", ".O.O.O.O.."];
    const game = play("active I 1 7 16; pieces T", rows(stack)).tap(Button5);
    game.shows("T 0 3 0", "L.L.L.L.LI", ".O.O.O.O.I").showsHud("TETRIS 200");
  });

  it("clears the top row", () => {
    const below = times(19, "XX.XXXXXXX");
    const game = play("active I 0 3 -1; pieces I", rows("XXX....XXX", below)).tap(Button5);
    game.shows(...below).showsHud("Game Over 100");
  });

  it("stands still in a pause, with the board in view, and goes on from where it was", () => {
    const game = play("pieces T", rows("XX.XXXXXXX")).tap(Button4, 280);
    game.to(2000).shows("T 0 3 0", "XX.XXXXXXX").showsHud("Paused 0");
    // Steps 1 to 299 ran, so the step that resumes is the 300th.
    game.tap(Button4, 2080).to(2499).shows("T 0 3 0", "XX.XXXXXXX");
    game.to(2500).shows("T 0 3 1", "XX.XXXXXXX");
  });

  it("ends when a piece has no room, shows the board and score, and restarts afresh", () => {
    const tower = times(19, "....XX....");
    const game = play("active I 0 6 18; pieces T", rows(tower, "XXXXXX....")).tap(Button5);
    game.shows(...tower).showsHud("Game Over 100");
    game.taps(Button2, Button3, Button4, Button5, Button6, Button7).hold(Button5, 800);
    game.shows(...tower).showsHud("Game Over 100");

    game.press(Button4).wait(500).showsHud("TETRIS 0");
    const letter = game.active![0];
    game.wait(699).shows(`${letter} 0 3 0`).wait(1).shows(`${letter} 0 3 1`);
  });

  it("ends when a replacement has no room", () => {
    const tower = times(19, "....XX....");
    const game = play("active T 0 0 9; pieces O", rows(tower)).hold(Button4, 520);
    game.shows(...tower).showsHud("Game Over 0");
  });

  it("comes back paused at power-up", () => {
    const stored = gameOf("pieces T", rows("XX.XXXXXXX")).to(1000).stored();
    const game = powerUp(stored).to(800).shows("T 0 3 1", "XX.XXXXXXX").showsHud("Paused 0");
    game.tap(Button4, 980).to(1398).shows("T 0 3 1", "XX.XXXXXXX").showsHud("TETRIS 0");
    game.to(1399).shows("T 0 3 2", "XX.XXXXXXX");
  });
});
