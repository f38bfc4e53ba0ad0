// The six buttons in Classic: pins in, pixels out.
import { it } from "vitest";
import { blockOf, Button1, Button2, Button3, Button4, Button5 } from "../support/game.ts";
import { Button6, Button7, Button8 } from "../support/game.ts";
import { onUsualHosts } from "../support/hosts.ts";
import { rows } from "../support/shapes.ts";

onUsualHosts(({ play, powerUp }) => {
  it("6 and 7 move on the press, once however long it is", () => {
    const game = play("pieces T O I").to(99).shows("T 0 3 0");
    game.press(Button6, 100).shows("T 0 2 0");
    game.release(Button6, 650).shows("T 0 2 0");
    game.press(Button7, 660).shows("T 0 3 0");
    game.to(1300).shows("T 0 3 1");
  });

  it("3 and 2 turn clockwise and anticlockwise on the press, once however long it is", () => {
    const game = play("pieces T O I");
    for (const rotation of [1, 2, 3, 0]) {
      game.press(Button3).shows(`T ${rotation} 3 0`).release(Button3);
    }
    game.press(Button2).shows("T 3 3 0").release(Button2);
    game.hold(Button2, 600).shows("T 2 3 1");
    game.hold(Button3, 600).shows("T 3 3 2").showsHud("TETRIS 0");
  });

  it("a short 5 drops one row on its release, and restarts the gravity timer", () => {
    const game = play("pieces T O I").press(Button5, 100).to(299).shows("T 0 3 0");
    game.release(Button5, 300).shows("T 0 3 1").showsHud("TETRIS 0");
    game.to(999).shows("T 0 3 1").to(1000).shows("T 0 3 2");
  });

  it("a short 5 locks a piece that is already on the ground, and no other", () => {
    const game = play("active T 0 3 17; pieces O");
    game.tap(Button5).shows("T 0 3 18");
    game.press(Button5).shows("T 0 3 18");
    game.release(Button5).shows("T 0 3 18", "O 0 3 0");
  });

  it("a long 5 is one hard drop at 500 ms, and its release does nothing", () => {
    const game = play("pieces T O I").press(Button5, 100).to(599).shows("T 0 3 0");
    game.to(600).shows("T 0 3 18", "O 0 3 0").showsHud("TETRIS 0");
    game.release(Button5, 1250).shows("T 0 3 18", "O 0 3 0");
  });

  it("a press released in the step that would make it long is short", () => {
    const game = play("pieces T O I").hold(Button5, 500, 100).shows("T 0 3 1");
    game.hold(Button4, 500).shows("T 0 3 1").showsHud("Paused 0");
  });

  it("a short 4 pauses and resumes on its release", () => {
    const game = play("pieces T O I").press(Button4, 100).to(199).showsHud("TETRIS 0");
    game.release(Button4, 200).showsHud("Paused 0");
    game.press(Button4, 300).to(399).showsHud("Paused 0");
    game.release(Button4, 400).showsHud("TETRIS 0");
  });

  it("a long 4 replaces the piece at the top, once until a piece locks", () => {
    const game = play("active T 1 0 9; pieces O I S").press(Button4, 100).to(599).shows("T 1 0 9");
    game.to(600).shows("O 0 3 0");
    game.release(Button4, 650).showsHud("TETRIS 0");
    game.hold(Button4, 520, 700).shows("O 0 3 0").showsHud("TETRIS 0");
    game.hold(Button5, 520).shows("O 0 3 18", "I 0 3 0");
    game.hold(Button4, 520).shows("O 0 3 18", "S 0 3 0");
  });

  it("a long 4 does nothing while paused, and nor do the other buttons", () => {
    const game = play("pieces T O I").tap(Button4).hold(Button4, 600);
    game.taps(Button6, Button7, Button7, Button2, Button3, Button3, Button5).hold(Button5, 600);
    game.shows("T 0 3 0").showsHud("Paused 0");
    game.tap(Button4).shows("T 0 3 0").showsHud("TETRIS 0");
  });

  it("1 and 8 do nothing", () => {
    const game = play("pieces T O I")
      .taps(Button1, Button8)
      .hold(Button1 | Button8, 550);
    game.shows("T 0 3 0").showsHud("TETRIS 0");
  });

  it("opposite presses in one step cancel, against a wall too", () => {
    const game = play("active T 0 0 5");
    game.tap(Button6 | Button7).shows("T 0 0 5");
    game.tap(Button2 | Button3).shows("T 0 0 5");
  });

  it("an opposite press within 30 ms takes back what the first did", () => {
    const game = play("pieces T O I").press(Button6, 100).shows("T 0 2 0");
    game.press(Button7, 130).shows("T 0 3 0").set(0, 150);
    game.press(Button3, 200).shows("T 1 3 0");
    game.press(Button2, 215).shows("T 0 3 0");
  });

  it("against a wall there is nothing to take back, until 30 ms have passed", () => {
    const game = play("active T 0 0 5");
    game.press(Button6, 100).press(Button7, 130).shows("T 0 0 5").set(0, 150);
    game.press(Button6, 200).press(Button7, 231).shows("T 0 1 5").set(0, 250);
    game.tap(Button6, 300).shows("T 0 0 5");
    game.hold(Button6, 10, 400).press(Button7, 420).shows("T 0 1 5");
  });

  it("a refused turn leaves nothing to take back", () => {
    // The cell blocks the anticlockwise turn alone.
    const game = play("active J 0 3 17", rows("...X......"));
    game.press(Button2, 100).press(Button3, 120).shows("J 0 3 17", "...X......").set(0, 150);
    game.tap(Button3, 200).shows("J 1 3 17", "...X......");
  });

  it("a move is not taken back where the piece no longer fits", () => {
    const game = play("active O 0 3 17", rows(".....X...."));
    game.press(Button6, 690).to(700).shows("O 0 2 18", ".....X....");
    game.press(Button7, 710).shows("O 0 2 18", ".....X....");
  });

  it("a step turns before it moves", () => {
    // Upright against the wall, the T cannot turn until it has moved.
    play("active T 1 -1 5")
      .press(Button3 | Button7)
      .shows("T 1 0 5");
  });

  it("a step moves before it drops, and drops before gravity", () => {
    const game = play("pieces T O I").press(Button5, 200).press(Button6, 700);
    game.shows("T 0 2 18", "O 0 3 0").to(1399).shows("T 0 2 18", "O 0 3 0");
    game.to(1400).shows("T 0 2 18", "O 0 3 1");
  });

  it("a piece that enters in mid-step gets none of the rest", () => {
    const game = play("pieces T O I").press(Button4, 200);
    game
      .press(Button3 | Button6, 700)
      .shows("O 0 3 0")
      .has("O 0 3 0");
  });

  it("a step pauses before it does anything else", () => {
    const game = play("pieces T O I").press(Button4, 600);
    game
      .set(Button3 | Button6, 700)
      .shows("T 0 3 0")
      .showsHud("Paused 0");
  });

  it("contacts that bounce for 8 ms count once, on the press and on the release", () => {
    const game = play("pieces T O I");
    game.bounce(Button6, 20).bounce(Button6, 50).shows("T 0 2 0");
    game.bounce(Button7, 100).bounce(Button7, 130).shows("T 0 3 0");
    game.bounce(Button3, 180).bounce(Button3, 210).shows("T 1 3 0");
    game.bounce(Button2, 260).bounce(Button2, 290).shows("T 0 3 0");
    game.bounce(Button5, 340).shows("T 0 3 0").bounce(Button5, 370).shows("T 0 3 1");
    game.bounce(Button4, 420).showsHud("TETRIS 0");
    game.bounce(Button4, 450).wait(30).showsHud("Paused 0");
  });

  it("a bouncing long press is timed from its first edge", () => {
    const game = play("pieces T O I").bounce(Button5, 100).to(599).shows("T 0 3 0");
    game.to(600).bounce(Button5, 650).wait(30).shows("T 0 3 18", "O 0 3 0");
  });

  it("after an edge at 100 the next counts at 110", () => {
    const game = play("pieces T O I").hold(Button5, 1, 100).to(109).shows("T 0 3 0");
    game.to(110).shows("T 0 3 1");
  });

  it("a button that is down at power-up counts only after a release", () => {
    const held = Button2 | Button4 | Button5 | Button6;
    const game = powerUp(blockOf("pieces T O I"), { held }).to(600).shows("T 0 3 0");
    game.release(held, 610).shows("T 0 3 0").showsHud("TETRIS 0");
    game.press(Button6, 630).shows("T 0 2 0");
  });

  it("its release is no short press either", () => {
    const held = Button4 | Button5;
    const game = powerUp(blockOf("pieces T O I"), { held }).bounce(held, 100).wait(30);
    game.shows("T 0 3 0").showsHud("TETRIS 0");
  });
});
