// `rdc-tetris saves`, against the virtual ST-Link.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { backupOf, readBackup } from "../../cli/saves/backup.ts";
import { planForgetting, planRestore } from "../../cli/saves/plan.ts";
import { readCartFile } from "../../compiler/folder/cart-file.ts";
import { ROOT } from "../../compiler/paths.ts";
import { withHaltedChip } from "../../probe/halted-chip.ts";
import { changeSavePages, readSavePages } from "../../probe/save-pages.ts";
import { newestRecords, PAGE_BYTES, recordsIn, savePagesOf } from "../../sim/board/journal.ts";
import { Random } from "../../sim/console/random.ts";
import { blockIn, probeBoard, probeCart, save } from "../firmware/probe.ts";
import { booted, cartOn } from "../firmware/support.ts";
import { IS_FULL } from "../support/sweep.ts";
import { runWithUsb } from "./remote-usb.ts";
import { currentImage, Rig, SAVE_PAGES } from "./rig.ts";

const { memory } = DEFAULT_BOARD;
const GAME = currentImage();
const SNAKE = readCartFile(join(ROOT, "examples/snake")).id;
const [A, B, C] = [0xa, 0xb, 0xffffffff];

/** Its first byte tells it from the cart's other saves. */
const saveOf = (cart, mark, bytes = 8) => ({ cart, block: new Uint8Array(bytes).fill(mark) });
const marksIn = (pages) =>
  Object.fromEntries(newestRecords(pages).map(({ cart, block }) => [cart, block[0]]));
const rigWith = (saves, options = {}) =>
  new Rig(GAME, { savePages: savePagesOf(...saves), debuggerEditsSaves: true, ...options });

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "rdc saves "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function saves(rig, cwd, ...args) {
  const env = { ...process.env, RDC_TETRIS_SETTINGS: cwd };
  const devices = rig ? [rig.device] : [];
  const result = await runWithUsb(["saves", ...args], { cwd, env, devices });
  expect(rig?.violations ?? []).toEqual([]);
  expect(result.stderr).not.toMatch(/^\s+at /m);
  return result;
}

describe("the command", () => {
  test("moves the first release's saved game to another board, and can undo that", async () => {
    const folder = newFolder();
    const first = new Rig(GAME, { savePages: SAVE_PAGES });
    expect(await saves(first, folder, "--out", "mine.bin")).toMatchObject({ status: 0 });
    expect(first.board.flashOperations).toBe(0);

    const second = rigWith([saveOf(0, 1), saveOf(SNAKE, 2)]);
    const { stdout } = await saves(second, folder, "--in", "mine.bin");
    expect(stdout).toMatch(
      /saves-before-change\.bin[^]*00000000 +\d+ {2}Tetris\n\w{8} +28 {2}[Ss]nake/,
    );
    const [expected, restored] = [first, second].map(({ board }) => cartOn(booted(board)).score());
    expect(expected).toBeGreaterThan(0);
    expect(restored).toBe(expected);

    await saves(second, folder, "--in", "saves-before-change.bin");
    expect(marksIn(second.board.savePages)).toEqual({ 0: 1, [SNAKE]: 2 });
    expect(readdirSync(folder)).toContain("saves-before-change-2.bin");
  });

  test("lists and forgets, and an --out in place of --in loses no backup", async () => {
    const folder = newFolder();
    const rig = rigWith([saveOf(A, 1), saveOf(B, 2, 100), saveOf(A, 3)]);
    expect((await saves(rig, folder)).stdout).toBe(
      "ID        Bytes  Cart\n0000000a     28  ?\n0000000b    120  ?\n148 of 1024 bytes are used.\n",
    );
    await saves(rig, folder, "--forget", "0000000A");
    expect(marksIn(rig.board.savePages)).toEqual({ [B]: 2 });
    await saves(rig, folder, "--out", "saves-before-change.bin");
    const kept = readFileSync(join(folder, "saves-before-change-2.bin"));
    expect(marksIn(kept)).toEqual({ [A]: 3, [B]: 2 });
  });

  test.each([
    [["--forget", "c"], /No save has the id 0000000c[^]*0000000a/],
    [["--forget", "snake"], /eight hexadecimal digits/],
    [["--in", "large.bin"], /would take 1200 bytes[^]*--forget/],
    [["--in", "missing.bin"], /missing.bin: no such file/],
    [["--in", "large.bin", "--out", "x"], /cannot be used with/],
  ])("refuses %j, and changes nothing", async (args, message) => {
    const folder = newFolder();
    writeFileSync(join(folder, "large.bin"), backupOf([saveOf(C, 9, 380)]));
    const rig = rigWith([saveOf(A, 1, 380), saveOf(B, 2, 380)]);
    const { status, stderr } = await saves(rig, folder, ...args);
    expect(stderr).toMatch(message);
    expect([status, rig.board.flashOperations, rig.board.isHalted]).toEqual([1, 0, false]);
    expect(readdirSync(folder)).toEqual(["large.bin"]);
  });

  test("uses the board of the last flash and says so, unless another is named", async () => {
    const folder = newFolder();
    const remembered = join(folder, "flash.json");
    writeFileSync(remembered, JSON.stringify({ version: 1, board: "blue-pill", flags: {} }));
    const description = findBoard("blue-pill");
    const pill = new Rig(currentImage(description), { description, savePages: SAVE_PAGES });
    const { stdout, stderr } = await saves(pill, folder);
    expect(stdout).toContain("Tetris");
    expect(stderr).toContain("Using --board blue-pill");

    writeFileSync(remembered, "{");
    expect((await saves(pill, folder)).stderr).toContain("Delete it, or add --board.");
    const named = await saves(rigWith([saveOf(A, 1)]), folder, "--board", DEFAULT_BOARD.name);
    expect([named.status, named.stderr]).toEqual([0, ""]);
  });

  test("says what to do without a probe, with the wrong board, and after a pulled cable", async () => {
    const folder = newFolder();
    expect((await saves(undefined, folder)).stderr).toMatch(/^No ST-Link probe was found/);

    const description = findBoard("blue-pill");
    const pill = new Rig(currentImage(description), { description, savePages: SAVE_PAGES });
    expect((await saves(pill, folder)).stderr).toContain("Add --board blue-pill");
    expect((await saves(pill, folder, "--board", "blue-pill")).stdout).toContain("Tetris");

    const rig = rigWith([saveOf(A, 1), saveOf(B, 2)]);
    rig.probe.pullCableAt(80);
    const { status, stdout, stderr } = await saves(rig, folder, "--forget", "a");
    expect([status, stdout.includes("Done")]).toEqual([1, false]);
    expect(stderr).toContain("Each cart has its old save or its new one");
    expect(marksIn(readFileSync(join(folder, "saves-before-change.bin")))).toEqual({
      [A]: 1,
      [B]: 2,
    });
  });
});

test("a backup that is damaged anywhere, cut short or something else is refused", async () => {
  const file = join(newFolder(), "backup.bin");
  const good = backupOf([saveOf(A, 1), saveOf(B, 2)]);
  const flipped = [...Array(60).keys()].map((at) => good.with(at, good[at] ^ 4));
  for (const bytes of [
    ...flipped,
    good.subarray(0, 28),
    Buffer.concat([good, good]),
    backupOf([]),
    "",
    "{}",
  ]) {
    writeFileSync(file, bytes);
    await expect(readBackup(file)).rejects.toThrow(/backup.bin: this is damaged/);
  }
  writeFileSync(file, good);
  expect(await readBackup(file)).toMatchObject([saveOf(A, 1), saveOf(B, 2)]);
});

test("the firmware saves on after a restore, and keeps what was restored", async () => {
  const rig = rigWith([saveOf(A, 1), saveOf(B, 2)]);
  await carryOut(rig, (found) => planRestore(found, [saveOf(A, 3, 328), saveOf(C, 4)]));
  const board = booted(
    probeBoard({ cart: probeCart("", { id: A }), savePages: rig.board.savePages }),
  );
  expect(blockIn(board)[327]).toBe(3);
  for (let mark = 5; mark < 11; mark++) save(board, saveOf(A, mark, 328).block);
  expect(board.flashErases).toBeGreaterThan(1);
  expect(marksIn(board.savePages)).toEqual({ [A]: 10, [B]: 2, [C]: 4 });
});

test("more saves than a page holds, as older firmware left them, can be freed", async () => {
  const rig = rigWith([1, 2, 3, 4].map((cart) => saveOf(cart, cart, 328)));
  expect(() => planForgetting(rig.board.savePages, [1])).toThrow(/several ids/);
  await carryOut(rig, (pages) => planForgetting(pages, [1, 4]));
  expect(marksIn(rig.board.savePages)).toEqual({ 2: 2, 3: 3 });
});

test("a restore makes room before it needs it, and writes nothing that is there", () => {
  const pages = savePagesOf(saveOf(A, 1, 480), saveOf(B, 2, 480));
  expect(planRestore(pages, [saveOf(C, 3, 400), saveOf(A, 4)])).not.toEqual([]);
  expect(planRestore(pages, [saveOf(A, 1, 480)])).toEqual([]);
});

test("a page that is worn out stops the change before the other is erased", async () => {
  const rig = rigWith([saveOf(A, 1), saveOf(B, 2)]);
  rig.board.wearOutAt(memory.flashStart + memory.flashBytes - PAGE_BYTES);
  await expect(carryOut(rig, (pages) => planForgetting(pages, [A]))).rejects.toMatchObject({
    reason: "mismatch",
  });
  expect(marksIn(rig.board.savePages)).toEqual({ [A]: 1, [B]: 2 });
});

function carryOut(rig, plan) {
  return withHaltedChip(rig.device, memory, async (chip) =>
    changeSavePages(chip, memory, plan(await readSavePages(chip, memory))),
  );
}

// Both pages have older saves, which must never come back.
const HISTORY = [
  saveOf(A, 1, 480),
  saveOf(B, 2, 480),
  saveOf(A, 3),
  saveOf(B, 4),
  saveOf(C, 5),
  saveOf(A, 6),
];
const BEFORE = { [A]: 6, [B]: 4, [C]: 5 };
const forgetting = (carts) => (pages) => {
  const left = carts.filter((cart) => cart in marksIn(pages));
  return left.length ? planForgetting(pages, left) : [];
};

describe.each([
  [
    "a restore",
    (pages) => planRestore(pages, [saveOf(B, 7), saveOf(A, 8), saveOf(0, 9)]),
    { 0: 9, [A]: 8, [B]: 7, [C]: 5 },
  ],
  ["forgetting one", forgetting([A]), { [B]: 4, [C]: 5 }],
  ["forgetting all", forgetting([A, B, C]), {}],
])("%s leaves each cart its old save or its new one", (_, plan, after) => {
  /** Also once the firmware has erased the page without the newest record, as it may at any time. */
  function expectOldOrNew(pages, context) {
    const spare = recordsIn(pages).at(-1)?.at < PAGE_BYTES ? PAGE_BYTES : 0;
    for (const marks of [pages, pages.slice().fill(0xff, spare, spare + PAGE_BYTES)].map(marksIn)) {
      for (const cart of [0, A, B, C])
        expect([BEFORE[cart], after[cart]], context).toContain(marks[cart]);
    }
  }

  test("after each change, and whatever an erase that is cut short spares", () => {
    const pages = savePagesOf(...HISTORY);
    for (const [index, { at, bytes }] of plan(pages).entries()) {
      const doomed = bytes
        ? []
        : recordsIn(pages).filter((record) => (record.at & PAGE_BYTES) === at);
      for (let lost = 0; lost < 2 ** doomed.length; lost++) {
        const torn = pages.slice();
        doomed.forEach(
          (record, bit) => (lost >> bit) & 1 && torn.fill(0xff, record.at, record.end),
        );
        expectOldOrNew(torn, `in change ${index}`);
      }
      pages.set(bytes ?? new Uint8Array(PAGE_BYTES).fill(0xff), at);
      expectOldOrNew(pages, `after change ${index}`);
    }
    expect(marksIn(pages)).toEqual(after);
  });

  test.each(["cable", "power"])("when the %s goes, and a second try finishes", async (what) => {
    const whole = rigWith(HISTORY);
    await carryOut(whole, plan);
    const moments = what === "cable" ? whole.probe.commands : whole.board.flashOperations;
    const random = new Random(moments);
    const points = IS_FULL
      ? Array.from({ length: moments }, (_, index) => index + 1)
      : Array.from({ length: 8 }, () => 1 + random.below(moments));
    for (const point of points) {
      const rig = rigWith(HISTORY, {
        powersBoard: what === "power" || point % 2 === 0,
        seed: point,
      });
      if (what === "cable") rig.probe.pullCableAt(point);
      else rig.board.cutPowerAtFlashOperation(point);
      await carryOut(rig, plan).catch((error) => expect(error.reason).toMatch(/^lost-|-silent$/));
      expectOldOrNew(rig.board.savePages, `at ${point}`);
      rig.probe.plugIn();
      await carryOut(rig, plan);
      expect(marksIn(rig.board.savePages), `at ${point}`).toEqual(after);
      expect(rig.violations).toEqual([]);
    }
  });
});
