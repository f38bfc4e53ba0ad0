import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { asShown } from "../../assembly/console/art/palette.ts";
import { BOARDS } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { BuildInputs } from "../../cli/play/inputs.ts";
import { Subject } from "../../cli/run/subject.ts";
import { sourceReads } from "../../compiler/asc/source-reads.ts";
import { readSprite } from "../../compiler/folder/png-file.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { differenceOnPanel } from "../support/hosts.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith, folder, marked, write } from "./support.ts";

/** `rgbaAt` gives 0xRRGGBBAA. */
function png(width: number, height: number, rgbaAt: (x: number, y: number) => number) {
  const picture = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    picture.data.writeUInt32BE(rgbaAt(at % width, Math.floor(at / width)) >>> 0, 4 * at);
  return PNG.sync.write(picture);
}
const shade = (index: number) => (index << 27) | ((index >> 5) << 19) | 0x80ff;
const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];

write(
  "sprites/Art/My Ship.PNG",
  png(2, 2, (x, y) => [RED, GREEN, BLUE].map((it) => it * 256 + 255)[x + 2 * y] ?? 0),
);
write(
  "sprites/rich.png",
  png(41, 23, (x, y) => ((x * y) % 7 === 3 ? 0 : shade((x + 3 * y) % 32))),
);
write(
  "sprites/flat.png",
  png(128, 3, () => shade(9)),
);
write("sprites/screenshot.png", png(200, 1, shade));
write("sprites/cart.json", '{ "stopMessage": "odd" }');
const subject = await Subject.of(
  cartWith(
    "sprites",
    `import { Colour, fill, Flip, loadSprite, sprite } from "rdc-tetris/console";
    const SHIP = loadSprite("art/my ship.png");
    const OTHERS = [loadSprite("./rich.png"), loadSprite("flat.png"), loadSprite("rich.png")];
    export function step(): void {}
    export function score(): i32 { return 100 * OTHERS[0].width + OTHERS[0].height; }
    export function draw(): void {
      OTHERS[1].draw(0, 100);
      fill(10, 10, 16, 2, Colour.White);
      for (let flip = 0; flip < 4; flip++) {
        SHIP.draw(10 + 4 * flip, 10, flip);
        OTHERS[2].draw(flip & 1 ? 101 : -9, flip & 2 ? 145 : -14, flip);
      }
      OTHERS[0].draw(40, 90, Flip.Horizontal);
      OTHERS[0].draw(i32.MAX_VALUE, i32.MIN_VALUE);
      sprite(50, 50, 3, 0);
      sprite(50, 50, -1, 0);
    }`,
  ),
);

test("a sprite is flipped, lets the picture show through, and knows its size", () => {
  const { picture, cart } = play(subject, "sim", "at 1 end");
  const shipAt = (x: number) =>
    [0, 1, 2, 3].map((at) => pixelAt(picture, x + (at & 1), 10 + (at >> 1)));
  expect([10, 14, 18, 22].map(shipAt)).toEqual([
    [RED, GREEN, BLUE, WHITE],
    [GREEN, RED, WHITE, BLUE],
    [BLUE, WHITE, RED, GREEN],
    [WHITE, BLUE, GREEN, RED],
  ]);
  expect([cart.score(), cart.info.sprites!.length]).toEqual([4123, 3]);
});

test.each(BOARDS)("$name paints the simulator's pixels, also over the edges", (board) => {
  const [sim, chip] = HOSTS.map((on) => play(subject, on, "at 1 end", board).picture);
  expect(differenceOnPanel(board, chip, sim)).toBeUndefined();
});

// Each is the same picture: black, grey / white, transparent.
test.each([
  "palette",
  "palette-2-bit",
  "grey",
  "grey-16-bit",
  "rgb-with-key",
  "16-bit",
  "interlaced",
])("a PNG that was saved as %s is read", (name) => {
  const { colours, pixels } = readSprite(join(import.meta.dirname, "pngs"), `${name}.png`);
  expect(pixels.map((pixel) => colours[pixel])).toEqual([0, asShown(0x888888), WHITE, undefined]);
});

test("the shades of a soft edge take the nearest solid colour, or are left out", () => {
  write(
    "soft.png",
    png(50, 3, (x, y) => (y === 0 ? 0x0000ffff : shade(x) - (y === 1 ? 100 : 200))),
  );
  const { colours, pixels } = readSprite(folder, "soft.png");
  expect(colours).toEqual([BLUE]);
  expect(pixels).toEqual([...Array(100).fill(0), ...Array(50).fill(1)]);
});

test.each([
  ["wide.png", png(129, 1, () => 0), /^wide.png is too large: it has 129x1 pixels/],
  ["gaudy.png", png(33, 1, shade), /^gaudy.png has too many colours: 33, .* may have 32/],
  ["faint.png", png(1, 1, () => 0xffffff40), /^faint.png would not show/],
  ["photo.png", Buffer.alloc(99, "ffd8ffe0", "hex"), /^photo.png is not a PNG/],
  ["cut.png", png(9, 9, shade).subarray(0, 50), /^cut.png is damaged/],
])("%s is refused by name", (name, bytes, message) => {
  write(name, bytes);
  expect(() => readSprite(folder, name)).toThrow(message);
});

const using = (call: string) => `import { loadSprite } from "rdc-tetris/console";
  export function step(): void {}
  export function draw(): void { ${call}.draw(0, 0); } // here`;

test.each([
  ['loadSprite("shp.png")', /no file "shp.png".*It has "ship.png"/],
  ['loadSprite("ship" + ".png")', /write the file's name out/],
])("%s is refused at its line", async (call, message) => {
  write("misnamed/ship.png", png(1, 1, shade));
  await expect(prepareCart(cartWith("misnamed", using(call)))).rejects.toMatchObject({
    problems: [{ place: marked(using(call), "here"), message: expect.stringMatching(message) }],
  });
});

test("pictures that do not fit the flash together are named", async () => {
  const names = ["a", "b", "c", "d", "e", "f"].map((name) => `${name}.png`);
  for (const name of names)
    write(
      `album/${name}`,
      png(128, 160, (x) => shade(x % 32)),
    );
  for (const count of [2, 6]) {
    const calls = names.slice(0, count).map((name) => `loadSprite("${name}")`);
    const building = prepareCart(cartWith("album", using(calls.join(".draw(0, 0); "))));
    await expect(building.then((cart) => cart.imageFor(BOARDS[0]))).rejects.toThrow(
      count === 2
        ? /too much flash[^]*12,870 {2}a\.png/
        : /too much flash: 64350 bytes with e\.png/,
    );
  }
});

test("the watcher of a cart hears of its picture", async () => {
  const file = write("live/Ship.png", png(1, 1, shade));
  const inputs = new BuildInputs();
  const add = (path: string) => inputs.add(path);
  sourceReads.on("read", add);
  await prepareCart(cartWith("live", using('loadSprite("ship.png")')));
  sourceReads.off("read", add);
  write("live/screenshot.png", readFileSync(file));
  expect(inputs.haveChanged).toBe(false);
  write("live/Ship.png", png(2, 2, shade));
  expect(inputs.haveChanged).toBe(true);
});
