// The picture's geometry and colours. `shows` checks the size, place and rim of every cell.
import { expect, it } from "vitest";
import { type Picture, pixelAt } from "../../sim/console/picture.ts";
import { blockOf, Button4, Button5, doomed } from "../support/game.ts";
import { onEveryHost } from "../support/hosts.ts";
import { BACKGROUND, blockAt, type Box, LEFT_MARGIN, pixelsIn } from "../support/pixels.ts";
import { RIGHT_MARGIN } from "../support/pixels.ts";
import { withFields } from "../support/save-block.ts";
import { rows } from "../support/shapes.ts";

function coloursIn(picture: Picture, ...boxes: Box[]): number[] {
  return [...new Set(boxes.flatMap((box) => pixelsIn(picture, box)))];
}

/** What a person would call the colour. */
function nameOf(rgb: number): string {
  const [red, green, blue] = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff];
  const most = Math.max(red, green, blue);
  if (most < 48) return "dark";
  if (most - Math.min(red, green, blue) < 16) return most < 200 ? "grey" : "white";
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  const hue = ((angle * 180) / Math.PI + 375) % 360;
  const limits = { red: 30, orange: 60, yellow: 85, green: 170, cyan: 215, blue: 270, purple: 320 };
  return Object.entries(limits).find(([, limit]) => hue < limit)?.[0] ?? "pink";
}

onEveryHost(({ play, powerUp }) => {
  it("gives each piece its colour, on a dark background", () => {
    const picture = play(rows("IOTSZJLX..")).to(1).picture();
    const names = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((x) => coloursIn(picture, blockAt(x, 19)));
    expect(names.map((colours) => colours.map(nameOf)).join(" ")).toBe(
      "cyan yellow purple green red blue orange grey dark",
    );
    expect(nameOf(pixelAt(picture, 29, 18))).toBe("dark");
  });

  it("puts a one-pixel frame around the board, and nothing else below row zero", () => {
    const picture = play().to(1).picture();
    const frame = coloursIn(
      picture,
      [28, 17, 72, 1],
      [28, 158, 72, 1],
      [28, 17, 1, 142],
      [99, 17, 1, 142],
    );
    expect(frame).toHaveLength(1);
    expect(nameOf(frame[0])).not.toBe("dark");
    const outside = coloursIn(
      picture,
      LEFT_MARGIN,
      RIGHT_MARGIN,
      [0, 16, 128, 1],
      [0, 159, 128, 1],
    );
    expect(outside).toEqual([BACKGROUND]);
  });

  it("draws the ghost as an outline, and never the hidden rows", () => {
    const game = play("mode marathon; pieces T O O").to(1).shows("t 0 3 18", "T 0 3 -1");
    expect(coloursIn(game.picture(), [0, 16, 128, 1])).toEqual([BACKGROUND]);
    expect(coloursIn(game.picture(), [28, 17, 72, 1])).toHaveLength(1);
  });

  it.each([99_999, 100_000, 9_999_999])("fits a score of %i into row zero", (score) => {
    const game = powerUp(withFields(blockOf(doomed()), { score }))
      .to(1)
      .showsHud(`TETRIS ${score}`);
    game.tap(Button4).showsHud(`Paused ${score}`);
    game.taps(Button4, Button5).showsHud(`Game Over ${score}`);
    expect(coloursIn(game.picture(), [0, 16, 128, 1])).toEqual([BACKGROUND]);
    game.hold(Button4, 520).showsHud("TETRIS 0");
  });
});
