import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Colour, Input } from "../../assembly/console/contract.ts";
import { BLUE_PILL } from "../../boards/blue-pill.ts";
import { withPictureFlags } from "../../boards/picture-flags.ts";
import { BOARDS, CONTROLLERS, DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { buildConsole } from "../../scripts/prebuilt/console.ts";
import { consoleFolder } from "../../compiler/link/files.ts";
import { generatedFiles } from "../../compiler/headers/index.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { ROOT } from "../../compiler/paths.ts";
import { Address, blockIn, boardWithImage, draw, numberedBlock, PROBE_CART } from "./probe.ts";
import { probeBoard, probeCart, save, wordOf } from "./probe.ts";
import { booted, logOf, pixelsOf, tap } from "./support.ts";
import { IS_FULL } from "../support/sweep.ts";

const { tft, memory, panel } = DEFAULT_BOARD;

test.each([
  [{ tft: { ...tft, clock: "PB13", backlight: "PA6" } }, /PB13 cannot be the TFT's clock: .*SPI1/],
  [{ tft: { ...tft, data: "PA6" } }, /PA6 cannot be the TFT's data/],
  [{ tft: { ...tft, chipSelect: "PC13" } }, /PC13 cannot be the TFT's CS/],
  [{ uart: { tx: "PA4", rx: "PB7" } }, /PA4 cannot be the UART's TX/],
  [{ uart: { tx: "PB6", rx: "PA10" } }, /PA10 cannot be the UART's RX/],
  [{ leds: ["PA9"] }, /PA9 cannot be LED1: it is Button1 already/],
  [{ leds: ["PA13"] }, /PA13 cannot be LED1: the ST-Link/],
  [{ leds: ["PC2"] }, /PC2 cannot be LED1/],
  [{ leds: ["PB16"] }, /PB16 cannot be LED1/],
  [{ leds: ["PB9", "PB8", "PC13"] }, /PC13 is one too many/],
  [{ joystickAxes: ["PA0", "PA10"] }, /PA10 cannot be stick axis 2/],
  [{ crystalHz: 16e6 }, /16 MHz crystal/],
  [{ memory: { ...memory, savePages: 3 } }, /two pages/],
  [{ panel: { ...panel, height: 128 } }, /160 rows/],
])("a description with %j is refused", (changes, message) => {
  const board = { ...DEFAULT_BOARD, ...changes };
  expect(() => generatedFiles(board)).toThrow(message);
  expect(() => buildImage(PROBE_CART, board)).toThrow(message);
});

test("an unknown board's error lists the known ones", () => {
  expect(() => findBoard("uno")).toThrow(/no board "uno".*rdc-controller, .*blue-pill/);
});

test("a board without a console, or changed since, asks for `npm run console`", () => {
  const build = (changes) => () => buildImage(PROBE_CART, { ...DEFAULT_BOARD, ...changes });
  expect(build({ name: "mine" })).toThrow(/mine.core.elf is missing.*npm run console/);
  expect(build({ leds: ["PC13"] })).toThrow(/out of date.*npm run console/);
});

function consoleBuiltFor(board) {
  const folder = mkdtempSync(join(tmpdir(), "rdc console's {é} "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  buildConsole(board, join(folder, "console"));
  return join(folder, "console");
}

test.each(BOARDS)("the console of $name names no folder of its builder", (board) => {
  const elf = Buffer.concat(
    readdirSync(consoleFolder(board)).map((name) => readFileSync(join(consoleFolder(board), name))),
  );
  expect([ROOT.slice(0, -1), tmpdir()].filter((path) => elf.includes(path))).toEqual([]);
});

test.runIf(IS_FULL)(
  "a board with six buttons, one of them on PC13, one stick and no LED works",
  () => {
    const buttons = [...DEFAULT_BOARD.buttons.slice(0, 5), "PC13"];
    const description = {
      ...DEFAULT_BOARD,
      buttons,
      leds: undefined,
      joystickAxes: ["PA4", "PA6"],
    };
    const image = buildImage(probeCart("sticks"), description, consoleBuiltFor(description));
    const board = booted(boardWithImage(image));
    board.buttons = Input.Button6 | Input.LimitLeft;
    board.sticks = [30, -40, 0, 0];
    board.run(600);
    expect(wordOf(board, Address.Inputs)).toBe(Input.Button6 | Input.LimitLeft);
    expect([0, 4, 8].map((at) => wordOf(board, Address.Sticks + at) | 0)).toEqual([30, -40, 0]);
  },
);

test("the plain Blue Pill draws, beats, talks both ways and saves at the end of its 64 KB", () => {
  const board = booted(probeBoard({ cart: probeCart("sticks receive") }, BLUE_PILL));
  draw(board, [["fill", 0, 0, 1, 1, Colour.Red]]);
  expect(pixelAt(board.picture(), 0, 0)).toBe(PALETTE_RGB[Colour.Red]);
  expect(board.leds).toEqual([true]);
  board.receive([0x41]);
  tap(board, Input.Button8, 500);
  expect(board.leds).toEqual([false]);
  expect(logOf(board).slice(-3).join()).toMatch(/^R \d+ 41,K \d+ 80,K \d+ 00$/);
  save(board, numberedBlock(1));
  expect(Buffer.from(board.read(0x0800f800, 4)).toString()).toBe("RDC2");
  board.powerCycle();
  expect(blockIn(booted(board))).toEqual(numberedBlock(1));
});

describe.each(CONTROLLERS)("the cures on $name", (description) => {
  const image = buildImage(PROBE_CART, description);
  const [red, blue] = [PALETTE_RGB[Colour.PureRed], PALETTE_RGB[Colour.PureBlue]];

  function shown(cures) {
    const bin = withPictureFlags(image.bin, description, cures);
    const board = booted(boardWithImage({ ...image, bin }));
    const began = board.now;
    draw(board, [
      ["fill", 0, 0, 128, 160, Colour.PureBlue],
      ["fill", 0, 0, 10, 10, Colour.PureRed],
    ]);
    const picture = board.picture();
    const corners = [
      pixelAt(picture, 0, 0),
      pixelAt(picture, picture.width - 1, picture.height - 1),
    ];
    return { board, picture, corners, ms: board.lastPixelAt - began };
  }

  test("each change what they name", () => {
    const plain = shown({});
    expect(plain.corners).toEqual([red, blue]);
    expect(shown({ swapRedBlue: true }).corners).toEqual([blue, red]);
    expect(shown({ negative: true }).corners).toEqual([red ^ 0xffffff, blue ^ 0xffffff]);
    const turned = shown({ upsideDown: true });
    expect([turned.corners, turned.board.hasShownNoise]).toEqual([[blue, red], false]);
    const slow = shown({ slowSpi: true });
    expect(pixelsOf(slow.picture)).toBe(pixelsOf(plain.picture));
    expect(slow.ms / plain.ms).toBeCloseTo(2, 0);
    // The modelled module does have its offset, so taking that away uncovers its edge.
    expect(shown({ shifted: true }).board.hasShownNoise).toBe(description.panel.columnOffset > 0);
  });

  test("are the same as a description with those settings, which needs no new console", () => {
    const panel = { ...description.panel, isBgr: true, spiHz: description.panel.spiHz / 2 };
    const cured = withPictureFlags(image.bin, description, { swapRedBlue: true, slowSpi: true });
    expect(buildImage(PROBE_CART, { ...description, panel }).bin.equals(cured)).toBe(true);
  });
});
