import { decoder } from "tetris-fumen";
import { expect, test } from "vitest";
import { BlockKind, Mode, Setting, SETTING_TABLE } from "../../sim/tetris/contract.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import { MODES } from "../support/game.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { asStored, useBrowser } from "./browser.ts";

const visit = useBrowser();

const cells = ({ board }) => board.join("").replaceAll(".", "").length;

test("every declared mode has a button that starts it", async () => {
  const player = await visit();
  await player.keys("Digit7");
  expect(await player.description()).toContain("Dig, in play");
  for (const [name, mode] of MODES) {
    await player.keys("KeyP");
    await player.page.click(`.mode[data-action="${name}"]`);
    await player.pass();
    const state = mode === Mode.Link ? "waiting" : "in play";
    expect(await player.description()).toContain(`${Mode[mode]}, ${state}`);
  }
});

test("Practice undoes and redoes by piece, and its replay holds what stands", async () => {
  const player = await visit();
  await player.click(/^Practice/);
  const stages = [await player.result()];
  for (const key of ["KeyA", "KeyE", "KeyC"]) {
    await player.keys(key, "Space");
    stages.push(await player.result());
  }
  const isAt = async (stage) => {
    const { board, active, hold, next, score } = stages[stage];
    expect(await player.result()).toMatchObject({ board, active, hold, next, score });
  };
  await player.keys("KeyU", "Control+KeyZ", "Control+Shift+KeyZ");
  await isAt(2);
  await player.keys("KeyU", "KeyU", "KeyU");
  await isAt(0);
  await player.click("Redo");
  await player.keys("KeyY", "KeyY", "KeyY");
  await isAt(3);

  await player.click("Undo");
  await player.keys("KeyU", "KeyD", "Space");
  expect(await player.button("Redo").isDisabled()).toBe(true);
  expect(await player.presses()).toEqual(["left", "hard", "right", "hard"]);
  await player.keys(...Array(20).fill("Space"));
  expect(await player.phase()).toBe("over");
  await player.keys("KeyU");
  expect(await player.phase()).toBe("playing");

  await player.keys("Digit1", "Space", "KeyU");
  expect(cells(await player.result())).toBe(4);
});

test("Fast handling is the preset, and spares a game that has begun", async () => {
  const player = await visit();
  const rate = async () => (await player.game()).cart.exports.setting(Setting.RepeatRate);
  const { fast, usual } = SETTING_TABLE.rows[Setting.RepeatRate];
  await player.click("Fast handling");
  await player.keys("Digit1", "Space", "KeyP");
  expect(await rate()).toBe(fast);
  await player.click("Fast handling");
  expect(await player.notices()).toContain("from the next game");
  expect(await player.presses()).toEqual(["hard", "pause"]);
  await player.keys("KeyR");
  expect(await rate()).toBe(usual);
});

test("Play from here goes on from the point shown, and sets no record, even after a reload", async () => {
  const player = await visit();
  await player.watch("mode marathon\nat 1000 press hard\nat 1100 release hard\nat 6000 press hard");
  await player.page.getByLabel("Position").fill("3000");
  await player.pass(0);
  await player.click("Play from here");
  const result = await player.result();
  expect([result.state, cells(result)]).toEqual(["falling", 4]);
  await player.reload();
  await player.keys("Enter", ...Array(20).fill("Space"));
  const { cart, result: end } = await player.game();
  expect([end.state, cart.exports.recordOf(Mode.Marathon, 0)]).toEqual(["game-over", 0]);
});

test("a pasted fumen opens in Practice, and the position copies back", async () => {
  const player = await visit({ permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = player;
  const paste = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await player.keys("Control+KeyV");
  };
  await player.keys("Digit1", "Space");
  await paste("<b>hello</b>");
  expect(await player.notices()).toMatch(/Nothing was pasted: .*fumen/);
  expect(await player.description()).toContain("Marathon");

  await paste("https://fumen.zui.jp/?v115@9gF8DeF8DeF8DeF8NeAgH");
  const { mode, board } = await player.result();
  expect([mode, ...board.slice(-5)]).toEqual([
    "practice",
    "..........",
    ...Array(4).fill("XXXXXX...."),
  ]);
  await player.keys("Space", "KeyP");
  await player.click("Copy fumen");
  await expect.poll(() => player.notices()).toContain("copied");
  const [{ field }] = decoder.decode(await page.evaluate(() => navigator.clipboard.readText()));
  const rows = (await player.result()).board.filter((row) => /\w/.test(row));
  expect(field.str({ garbage: false }).replaceAll("_", ".")).toBe(rows.join("\n"));
  await player.keys("Backspace");
  expect(await player.description()).toContain("Marathon, paused");
});

test("a Sprint ends with a plot of its pace, against the best one before it", async () => {
  const cart = loadCart();
  cart.start(blockOfSetUp(["mode sprint", `pieces ${"O ".repeat(100)}`], cart));
  const player = await visit({
    stored: asStored({ slot: Buffer.from(cart.save(BlockKind.Stored)).toString("base64") }),
  });
  const sprint = async (msPerPiece) => {
    await player.keys("KeyL", "Enter");
    await player.page.evaluate((ms) => {
      const tap = (code) => {
        for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code }));
      };
      for (let piece = 0; piece < 100; piece++) {
        const shift = 2 * (piece % 5) - 4;
        for (let left = Math.abs(shift); left > 0; left--) tap(shift < 0 ? "KeyA" : "KeyD");
        tap("Space");
        window.pass(ms, 0);
      }
    }, msPerPiece);
    await player.pass();
    expect(await player.description()).toContain("Sprint, completed");
    const lines = await player.page.locator("#pace polyline").all();
    const points = await Promise.all(lines.map((line) => line.getAttribute("points")));
    const caption = (await player.page.innerText("#pace figcaption")).replace(/\s+/g, " ");
    return { caption, lines: points.map((list) => list.split(" ").map((xy) => parseFloat(xy))) };
  };

  expect((await sprint(400)).caption).toMatch(/^This game 0:39\.\d\d$/);
  await player.reload();
  const faster = await sprint(200);
  expect(faster.caption).toMatch(/^This game 0:19\.\d\d Best before 0:39\.\d\d$/);
  const [then, now] = faster.lines.map((xs) => xs.slice(-20));
  expect(new Set(then).size).toBe(20);
  now.forEach((x, clear) => expect(x).toBeLessThan(then[clear]));
  expect((await sprint(300)).caption).toMatch(/^This game 0:29\.\d\d Best 0:19\.\d\d$/);
  await player.keys("Digit1", "KeyP");
  expect(await player.page.isVisible("#pace")).toBe(false);
});
