// A drop or replace gesture belongs to the piece on which it began.
import { describe, it } from "vitest";
import { Button4, Button5, doomed } from "../support/game.ts";
import { onUsualHosts } from "../support/hosts.ts";

/** Gravity locks the T in step 700, as it does in a doomed game. */
const GROUNDED = "active T 0 3 18; pieces O I";

onUsualHosts(({ play }) => {
  describe("a drop is void", () => {
    it("when held across a gravity lock", () => {
      const game = play(GROUNDED).press(Button5, 400).to(1300).shows("T 0 3 18", "O 0 3 0");
      game.release(Button5, 1310).shows("T 0 3 18", "O 0 3 0");
      game.tap(Button5).shows("T 0 3 18", "O 0 3 1");
    });

    it("when a tap spans a lock", () => {
      play(GROUNDED).hold(Button5, 100, 650).shows("T 0 3 18", "O 0 3 0");
    });

    it("when it began in the very step of a gravity lock", () => {
      play(GROUNDED).hold(Button5, 100, 700).shows("T 0 3 18", "O 0 3 0");
    });

    it("but not when it began in the step after", () => {
      play(GROUNDED).hold(Button5, 100, 701).shows("T 0 3 18", "O 0 3 1");
    });

    it("when held across a replace", () => {
      const game = play("pieces T O I").press(Button4, 100).press(Button5, 300);
      game.to(1000).shows("O 0 3 0").set(0, 1010).shows("O 0 3 0");
    });

    it("when held across a pause", () => {
      const game = play("pieces T O I").press(Button5, 100).tap(Button4, 150).tap(Button4, 250);
      game.to(750).shows("T 0 3 0").showsHud("TETRIS 0");
      game.release(Button5, 760).shows("T 0 3 0");
    });

    it("when a tap spans a pause", () => {
      const game = play("pieces T O I").press(Button5, 100).tap(Button4, 150).tap(Button4, 250);
      game.release(Button5, 300).shows("T 0 3 0");
    });

    it("when it began in a pause", () => {
      const game = play("pieces T O I").tap(Button4, 50).press(Button5, 100).tap(Button4, 150);
      game.to(750).shows("T 0 3 0").release(Button5, 760).shows("T 0 3 0");
    });

    it("when a tap began in a pause", () => {
      const game = play("pieces T O I").tap(Button4).press(Button5).tap(Button4);
      game.release(Button5).shows("T 0 3 0").showsHud("TETRIS 0");
    });

    it.each([
      ["from the game before", 600],
      ["from after game over", 1200],
    ])("when held across a restart, %s", (_, pressedAt) => {
      const game = play(doomed());
      if (pressedAt < 800) game.press(Button5, pressedAt).press(Button4, 800);
      else game.press(Button4, 800).press(Button5, pressedAt);
      const entered = `${game.to(1300).active![0]} 0 3 0`;
      game.to(1900).shows(entered).set(0, 1910).shows(entered).showsHud("TETRIS 0");
    });
  });

  describe("a replace is void", () => {
    it("when held across a gravity lock, and its release does not pause", () => {
      const game = play(GROUNDED).press(Button4, 400).to(1300).shows("T 0 3 18", "O 0 3 0");
      game.release(Button4, 1310).showsHud("TETRIS 0");
      game.hold(Button4, 520).shows("T 0 3 18", "I 0 3 0");
    });

    it("when held across a hard drop", () => {
      const game = play("pieces T O I").press(Button5, 100).press(Button4, 300);
      game.to(1200).shows("T 0 3 18", "O 0 3 0");
    });
  });

  it("a short 4 pauses even across a lock", () => {
    play(GROUNDED).hold(Button4, 100, 650).shows("T 0 3 18", "O 0 3 0").showsHud("Paused 0");
  });

  it("only a press of 4 that began after game over restarts", () => {
    const game = play(doomed()).press(Button4, 650).to(1400).showsHud("Game Over 0");
    game.release(Button4).tap(Button4).showsHud("Game Over 0");
    game.press(Button4, 1500).to(1999).showsHud("Game Over 0");
    game.to(2000).showsHud("TETRIS 0");
  });

  it("the press that restarts neither replaces nor pauses afterwards", () => {
    const game = play(doomed()).press(Button4, 800).to(1300);
    const entered = `${game.active![0]} 0 3 0`;
    game.to(1900).shows(entered).release(Button4, 1910).shows(entered).showsHud("TETRIS 0");
  });
});
