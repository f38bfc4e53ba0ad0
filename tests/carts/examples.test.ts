import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { BlockKind, Colour, Report } from "../../assembly/console/contract.ts";
import { BOARDS, DEFAULT_BOARD } from "../../boards/index.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { Playback } from "../../sim/console/playback.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { readCartFile } from "../../compiler/folder/cart-file.ts";
import { ROOT } from "../../compiler/paths.ts";
import { prepareCart } from "../../cli/carts.ts";
import { PreparedCart } from "../../compiler/prepared-cart.ts";
import { newCart } from "../../cli/new.ts";
import { Subject } from "../../cli/run/subject.ts";
import { differenceOnPanel } from "../support/hosts.ts";
import { readText } from "../support/pixels.ts";
import { HOSTS, play } from "./hosts.ts";
import { folder } from "./support.ts";

/** The value of a block's first stored field. */
const bestIn = (block: Uint8Array) => Buffer.from(block).readInt32LE(8);

test.each([
  ["snake", 0x9f7d8d53],
  ["starter", 0x1296f94f],
  ["remote", 0xeb9911b7],
])("%s has the id that it was released with", (name, id) => {
  expect(readCartFile(join(ROOT, "examples", name)).id).toBe(id);
});

test("the starter turns its robot round, and stores its moves", async () => {
  const starter = await Subject.of(join(ROOT, "examples/starter"));
  const [sim, board] = HOSTS.map((on) => play(starter, on, "at 5 press button6\nat 60 end"));
  expect(differenceOnPanel(DEFAULT_BOARD, board.picture, sim.picture)).toBeUndefined();
  expect(pixelAt(sim.picture, 52, 80)).toBe(PALETTE_RGB[Colour.Yellow]);
  expect(bestIn(sim.cart.save(BlockKind.Stored))).toBe(1);
});

describe("Snake", () => {
  let prepared: PreparedCart;
  let snake: Subject;
  /** Steers to the first food with the buttons, eats it, and goes on into the wall. */
  let hunt: string;
  let seed = 0;

  beforeAll(async () => {
    prepared = await prepareCart(join(ROOT, "examples/snake"));
    snake = Subject.from(prepared);
    const isFoodAt = (x: number, y: number) =>
      pixelAt(play(snake, "sim", `seed ${seed}`).picture, 11 + 7 * x, 26 + 7 * y) ===
      PALETTE_RGB[Colour.Red];
    while (!isFoodAt(5, 7)) seed++;
    hunt = `seed ${seed}\nat 330 press button6\nat 332 release button6\nat 333 press button6\nat 400 release button6\nat 2000 end`;
  });

  test.each(BOARDS)("has the simulator's pixels and score on $name", async (board) => {
    const sim = play(snake, "sim", hunt);
    expect(readText(sim.picture, [0, 80, 128, 16]).join()).toContain("Game over!");
    // A chip with more RAM has a larger heap, so only a build for it can read its memory.
    const built = Subject.from(new PreparedCart(prepared.compiled, board.memory));
    const chip = play(built, "board", hunt, board);
    expect(differenceOnPanel(board, chip.picture, sim.picture)).toBeUndefined();
    expect(chip.cart.exports.score!()).toBe(1);
  });

  test("keeps its record over a power cut, and sends nothing", () => {
    const { cart, script } = play(snake, "sim", hunt);
    const image = snake.imageFor(cart, DEFAULT_BOARD);
    const game = new BoardGame(DEFAULT_BOARD, { image, cartSeed: seed });
    game.replay(script);
    game.waitForUart();
    expect(game.board.uart).toBe("");
    game.powerCycle();
    cart.restore(game.memory);
    expect([cart.score(), bestIn(cart.save(BlockKind.Stored))]).toEqual([0, 1]);
  });

  test.each(HOSTS)("opens the save of the released Snake on the %s, and keeps its record", (on) => {
    const { picture, cart } = play(snake, on, `state 25000000\n${hunt}`);
    expect(readText(picture, [0, 3, 128, 16]).join()).toMatch(/1 +Best +37/);
    expect(bestIn(cart.save(BlockKind.Stored))).toBe(37);
  });

  test("seeks: its top-level lets, its heap and its picture all go back", () => {
    const { dialect } = snake;
    const playback = new Playback(dialect.cart, readScript(Buffer.from(hunt), dialect));
    const stateAt = (step: number) => {
      const reports = playback.runTo(step);
      return [
        reports,
        dialect.cart.snapshot(),
        Buffer.from(dialect.cart.screen.picture.rgba).toString("hex"),
      ];
    };
    playback.runTo(300);
    const bookmark = playback.bookmark();
    const straight = stateAt(900);
    expect(playback.runTo(2000) & Report.GameOver).toBeTruthy();
    playback.rewind(bookmark);
    expect(stateAt(900)).toEqual(straight);
  });
});

describe("the remote", () => {
  let remote: Subject;
  beforeAll(async () => void (remote = await Subject.of(join(ROOT, "examples/remote"))));

  const DRIVE = `at 0 sticks 0 0 0 80
    at 110 sticks 0 0 0 0
    at 190 sticks -100 35 100 -7
    at 205 press limit-left
    at 210 receive "battery 7.4 V\\r\\nleft motor is hot, and this line is long\\n"
    at 240 end`;

  test.each(HOSTS)(
    "sends 50 lines a second on the %s, neutral until the sticks have rested",
    (on) => {
      expect(play(remote, on, DRIVE).text.split("\n")).toEqual([
        ...Array(9).fill("0,0,0,0,0"),
        "-100,35,100,-7,0",
        ...Array(2).fill("-100,35,100,-7,524288"),
        "",
      ]);
    },
  );

  test.each(BOARDS.filter((board) => board.joystickAxes))(
    "shows the sticks and what it hears on $name as the simulator does",
    (board) => {
      const { picture } = play(remote, "sim", DRIVE);
      expect(
        differenceOnPanel(board, play(remote, "board", DRIVE, board).picture, picture),
      ).toBeUndefined();
      expect(readText(picture).join("\n")).toMatch(/Sending.*100 35 100 -7.*BATTERY 7.4 V/s);
    },
  );
});

describe("the remote with its tuner", () => {
  let tuner: Subject;
  beforeAll(async () => {
    await newCart(join(folder, "tuner"), "tuner");
    tuner = await Subject.of(join(folder, "tuner"));
  });

  // The measurements are 50, then 90 with a wrong CRC, then -25.5.
  const TUNE = `at 10 press button7
    at 30 release button7
    at 40 receive "noise\\xaa\\x00\\x00\\x00\\x48\\x42\\xd9\\x85\\xaa\\x00\\x00\\x00\\xb4\\x42\\x75\\x00\\xaa\\x00\\x00\\x00\\xcc\\xc1\\x6e\\xf3"
    at 230 end`;

  test("sends its gains in frames, and plots the whole frames that it hears, on both hosts", () => {
    const [sim, board] = HOSTS.map((on) => play(tuner, on, TUNE));
    // Kp is 1.55, and Ki 0.1.
    expect(Buffer.from(sim.sent).toString("hex")).toMatch(
      /0aaa016766c63f119930.*0aaa02cdcccc3dca4030/,
    );
    expect(board.text).toBe(sim.text);
    expect(differenceOnPanel(DEFAULT_BOARD, board.picture, sim.picture)).toBeUndefined();
    expect(readText(sim.picture).join("\n")).toMatch(/KP 1.55.*KI 0.10.*KD 0.05.*25.5/s);
    const isPlotted = (x: number, y: number) =>
      pixelAt(sim.picture, x, y) === PALETTE_RGB[Colour.Green];
    expect([isPlotted(8, 124), isPlotted(9, 139), isPlotted(9, 116)]).toEqual([true, true, false]);
  });

  test("plots every frame of its robot.txt", () => {
    const { picture } = play(tuner, "sim", readFileSync(join(folder, "tuner/robot.txt"), "utf8"));
    const isPlotted = (x: number) =>
      Array.from({ length: 41 }, (_, y) => pixelAt(picture, x, 114 + y)).includes(
        PALETTE_RGB[Colour.Green],
      );
    expect([8, 8 + 55, 8 + 56].map(isPlotted)).toEqual([true, true, false]);
  });

  test("keeps its gains", () => {
    const block = Buffer.from(play(tuner, "sim", TUNE).cart.save(BlockKind.Stored));
    const { picture } = play(tuner, "sim", `state ${block.toString("hex")}\nat 1 end`);
    expect(readText(picture).join()).toContain("KP 1.55");
  });
});
