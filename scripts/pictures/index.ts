// `npm run pictures`: records the README's animation, screenshots and drawing, and the tutorial's.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../sim/tetris/contract.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import {
  blankPicture,
  enlarge,
  type Picture,
  pixelAt,
  setPixel,
} from "../../sim/console/picture.ts";
import { Playback } from "../../sim/console/playback.ts";
import { parseScript } from "../../sim/console/script/parse.ts";
import { blockOfSetUp, TetrisDialect } from "../../sim/tetris/dialect.ts";
import type { Replay } from "../../sim/console/script/replay.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { ROOT } from "../../compiler/paths.ts";
import { writePng } from "../../cli/png.ts";
import { encodeGif } from "./animation.ts";
import { controllerPicture } from "./controller.ts";
import { followTutorial } from "./tutorial.ts";

const FOLDER = join(ROOT, "docs", "images");
const SCALE = 2;
const FRAME_MS = 50;
const GAP = 6;

writeFileSync(join(FOLDER, "controller.svg"), controllerPicture());

const cart = loadCart();
const STACK = [
  "JJ.....OO.",
  "JZZSS..OO.",
  "JLZZSSTTT.",
  "LLIIIIJTL.",
  "OOTTTZJJL.",
  "OOSTZZLLL.",
].map((row) => `row ${row}`);

function botGame(lines: string[], maxSteps: number): Replay {
  return recordBotGame(cart, blockOfSetUp(lines, cart), { maxSteps, tapMs: 60 });
}

function pictureAt(playback: Playback, step: number): Picture {
  playback.runTo(step);
  cart.exports.draw();
  return enlarge(cart.screen.picture, SCALE);
}

function sideBySide(pictures: readonly Picture[]): Picture {
  const pitch = (SCREEN_WIDTH + GAP) * SCALE;
  const strip = blankPicture(pictures.length * pitch - GAP * SCALE, SCREEN_HEIGHT * SCALE);
  pictures.forEach((picture, index) => {
    for (let y = 0; y < picture.height; y++) {
      for (let x = 0; x < picture.width; x++)
        setPixel(strip, index * pitch + x, y, pixelAt(picture, x, y));
    }
  });
  return strip;
}

const demo = new Playback(
  cart,
  botGame(
    ["mode versus", "level 9", "seed 12", "setting stats on", "pieces T I", ...STACK],
    20_000,
  ),
);
const frames = Array.from({ length: demo.replay.end / FRAME_MS }, (_, frame) =>
  pictureAt(demo, frame * FRAME_MS),
);
writeFileSync(join(FOLDER, "demo.gif"), encodeGif(frames, FRAME_MS));

const screens = [
  botGame(["seed 5", ...STACK], 7300),
  botGame(["mode arcade", "setting patterns on", ...STACK], 5200),
  botGame(["mode practice", "seed 3", "setting hint on", "setting previews 5", ...STACK], 2650),
  botGame(["mode sprint"], 600_000),
  parseScript("at 1 press menu\nat 2 press right", new TetrisDialect(cart)),
].map((replay) => pictureAt(new Playback(cart, replay), replay.end));
writePng(join(FOLDER, "screens.png"), sideBySide(screens));

const copy = mkdtempSync(join(tmpdir(), "tutorial-"));
for (const { image, picture } of await followTutorial(copy)) {
  writePng(join(ROOT, "docs", image), enlarge(picture, SCALE));
}
rmSync(copy, { recursive: true });
