// The UART both ways, and the log.
import { describe, expect, test } from "vitest";
import { Input, Report } from "../../assembly/console/contract.ts";
import { savePagesOf, savePagesWith } from "../../sim/board/journal.ts";
import { Random } from "../../sim/console/random.ts";
import { chipCartOf } from "../../compiler/link/chip-cart.ts";
import { Address, FirstByte, numberedBlock, Press, probeBoard, probeCart } from "./probe.ts";
import { setWord, stringIn, wordOf, writeCart } from "./probe.ts";
import { booted, digits, logOf, tap } from "./support.ts";

const EVERYTHING = probeCart("blockBytes sticks receive transmit wantsLog", { id: 0xabc });
const hexOf = (bytes) => Buffer.from(bytes).toString("hex").toUpperCase();
const linesOf = (board, kind) => logOf(board).filter((body) => body.startsWith(kind));
const kindsOf = (board) => logOf(board).reduce((kinds, body) => kinds + body[0], "");

function report(board, bits) {
  setWord(board, Address.Report, bits);
  board.run(20);
}

describe("a game's opening", () => {
  test("names the cart and its build, and holds the largest block with room for a press", () => {
    const block = numberedBlock(1, 480);
    const savePages = savePagesOf({ cart: 0xabc, block });
    const board = booted(probeBoard({ cart: EVERYTHING, savePages }));
    tap(board, Input.Button8 | Input.LimitRight, 2);
    board.run(120);
    expect(logOf(board)[0]).toBe(`G 3 00000ABC ${digits(chipCartOf(EVERYTHING).crc)}`);
    expect(linesOf(board, "B").join("").replaceAll("B ", "")).toBe(hexOf(block));
    expect(linesOf(board, "K")).toEqual(["K 2 100080", "K 4 00"]);
  });

  test.each([4, 32, 36, 352])("with %i bytes keeps no step waiting, and has no gap", (bytes) => {
    const board = booted(probeBoard({ cart: EVERYTHING }));
    const block = numberedBlock(2, bytes);
    board.run(20.5);
    writeCart(board, Address.Block, block);
    setWord(board, Address.Report, Report.NewGame);
    for (let ms = 1; ms <= 120; ms++) {
      board.buttons = ms > 1 && ms < 5 ? Input.Button8 : 0;
      // The log has its own copy, as a save may follow at once.
      if (ms === 2) writeCart(board, Address.Block, numberedBlock(3));
      board.run(1);
      expect(board.readWord("samples_used")).toBe(board.readWord("samples_taken"));
    }
    expect(kindsOf(board)).toBe(`GG${"B".repeat(Math.ceil(bytes / 32))}KK`);
    expect(linesOf(board, "B").join("").replaceAll("B ", "")).toBe(hexOf(block));
    const numbers = board.uart.match(/(?<=\$)../g).map((hex) => parseInt(hex, 16));
    expect(numbers).toEqual([...numbers.keys()]);
  });

  test("that follows another at once leaves both blocks whole", () => {
    const board = booted(probeBoard({ cart: EVERYTHING }));
    const blocks = [480, 200].map((bytes) => Buffer.concat([numberedBlock(2, bytes)], 480));
    for (const block of blocks) {
      writeCart(board, Address.Block, block);
      setWord(board, Address.Report, Report.NewGame);
      board.runTo("cart_step");
      board.runUntil(() => board.readWord("samples_used") === board.readWord("samples_taken"));
      board.run(2);
    }
    board.run(200);
    const games = logOf(board)
      .join("")
      .replaceAll("B ", "")
      .split(/G 3 \w{8} \w{8}/);
    expect(games.slice(-2)).toEqual([hexOf(blocks[0]), hexOf(blocks[1].subarray(0, 200))]);
  });

  test("of a cart without snapshots has what it started from, and the raw pins follow", () => {
    const cart = probeCart("", { exports: "step draw block wantsLog start=plainStart" });
    const savePages = savePagesOf({ cart: 0, block: Uint8Array.of(7, 0, 9) });
    const board = booted(probeBoard({ cart, savePages, buttons: Input.Button7 }));
    tap(board, Press.StoreOutOfBounds, 100);
    const [seed, crc] = [wordOf(board, Address.Seed), chipCartOf(cart).crc].map(digits);
    expect(logOf(board).slice(0, 4)).toEqual([
      `G 3 00000000 ${crc} ${seed} 40`,
      "B 07000900",
      "K 1 40",
      "K 2 08",
    ]);
    expect(kindsOf(board)).toBe("GBKKTF");
  });
});

test("console.log gives a line, with what would break one written as its code", () => {
  const board = booted(probeBoard());
  for (const text of ["x = 5", "", "é$*\\\n😀", "long ".repeat(38)]) {
    setWord(board, Address.Log, stringIn(board, text));
    board.run(30);
  }
  expect(linesOf(board, "C")).toEqual([
    "C x = 5",
    "C ",
    String.raw`C \00E9\0024\002A\005C\000A\D83D\DE00`,
    `C ${"long ".repeat(32)}`,
  ]);
});

describe("the log's switch", () => {
  test("is off for a cart that does not ask, faults included, and the lines can still be overheard", () => {
    const cart = probeCart("", { exports: "step draw" });
    const board = booted(probeBoard({ cart, deadCrystal: true }));
    setWord(board, Address.Log, stringIn(board, "hello"));
    tap(board, Press.Hang);
    board.runUntil(() => board.resets.length > 1, 2300);
    tap(booted(board, 5000), Press.StoreOutOfBounds);
    board.run(500);
    expect(board.uart).toBe("");
    expect(board.log.text).toMatch(/F Crystal.*C hello.*F Watchdog.*T \d+.*F Wasm trap/s);
  });

  test("off at the start, lets nothing out: no notice, no console.log and no fault", () => {
    const savePages = savePagesOf({ cart: 0xabc, block: Uint8Array.of(FirstByte.Silent) });
    const board = booted(probeBoard({ cart: EVERYTHING, savePages, deadCrystal: true }));
    setWord(board, Address.Log, stringIn(board, "hello"));
    tap(board, Press.Hang);
    board.runUntil(() => board.resets.length > 1, 2300);
    tap(booted(board, 5000), Press.StoreOutOfBounds);
    board.run(500);
    expect(board.uart).toBe("");
  });

  test("takes effect at the cart's next save, and once on again waits for the next game", () => {
    const board = booted(probeBoard({ cart: EVERYTHING }));
    setWord(board, Address.IsSilent, 1);
    report(board, Report.Save);
    tap(board, Input.Button8);
    report(board, Report.NewGame);
    setWord(board, Address.IsSilent, 0);
    report(board, Report.Save);
    tap(board, Input.Button8);
    expect(kindsOf(board)).toBe("G");
    report(board, Report.NewGame);
    tap(board, Input.Button8);
    expect(kindsOf(board)).toBe("GGKK");
  });
});

describe("a cart that sends", () => {
  test("has the wire to itself, and loses no byte however many it has", () => {
    const board = booted(probeBoard({ cart: probeCart("", { exports: "step draw transmit" }) }));
    setWord(board, Address.ToSend, 3000);
    tap(board, Input.Button8, 280);
    expect(board.uart).toBe("x".repeat(3000));
  });

  test("and asks for the log too has its bytes between whole lines", () => {
    const board = booted(probeBoard({ cart: EVERYTHING }));
    setWord(board, Address.ToSend, 3000);
    for (let press = 0; press < 10; press++) tap(board, Input.Button8);
    board.run(20);
    expect(board.uart.replace(/\$.. [GK] [\dA-F ]+\*....\r\n/g, "")).toBe("x".repeat(3000));
    expect(kindsOf(board)).toBe("G" + "KK".repeat(10));
  });
});

describe("a cart that receives", () => {
  test("gets every byte of a busy wire across an erase", () => {
    const savePages = savePagesWith(...[1, 2, 3].map((number) => numberedBlock(number)));
    const board = booted(probeBoard({ cart: probeCart("receive transmit"), savePages }));
    const bytes = new Random(1).bytes(2000);
    board.receive(bytes);
    board.run(30);
    writeCart(board, Address.Block, numberedBlock(4));
    tap(board, Press.Save, 150);
    expect(board.flashErases).toBe(1);
    expect(wordOf(board, Address.Received)).toBe(bytes.length);
    const hash = bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, 0);
    expect(wordOf(board, Address.ReceivedHash)).toBe(hash);
  });

  test.each([
    ["all but those that it ignores", "receive", "0102FF"],
    ["all, if it does not say", "receive=receiveAll", "01000200FF"],
  ])("has its bytes logged: %s", (_, exported, logged) => {
    const board = booted(probeBoard({ cart: probeCart(exported) }));
    board.run(9.1);
    board.receive([1, 0, 2, 0, 255]);
    board.run(20);
    expect(linesOf(board, "R")).toEqual([`R 11 ${logged}`]);
  });
});

describe("the sticks", () => {
  const axesOf = (board) => [0, 4, 8, 12].map((at) => wordOf(board, Address.Sticks + at) | 0);

  test("give every value on every axis, and are logged", () => {
    const board = booted(probeBoard({ cart: EVERYTHING }));
    for (let value = -100; value <= 100; value++) {
      const axes = [value, 0 - value, Math.trunc(value / 2) | 0, 100];
      board.sticks = axes;
      board.run(3);
      expect(axesOf(board)).toEqual(axes);
    }
    board.run(20);
    expect(linesOf(board, "J").at(-1)).toMatch(/^J \d+ 649C3264$/);
  });

  test.each([
    [[2048 + 118, 2048 - 118, 2048, 2048], [0, 0, 0, 0], 0],
    [[4094, 4094, 1, 1], [100, -100, -100, 100], 1],
    [[2048 + 139, 2048, 2048, 2048], [expect.any(Number), 0, 0, 0], 1],
  ])("at the readings %j are %j, and their noise is no movement", (readings, axes, calls) => {
    const board = probeBoard({ cart: EVERYTHING });
    board.stickReadings = readings;
    booted(board).run(200);
    expect(axesOf(board)).toEqual(axes);
    expect(wordOf(board, Address.StickCalls)).toBe(calls);
  });

  test("cannot flood the log, and are told again in a new game", () => {
    const board = booted(probeBoard({ cart: EVERYTHING }));
    for (let ms = 0; ms <= 400; ms++) {
      board.sticks = [(ms % 200) - 100, 0, 0, 0];
      board.run(1);
    }
    board.run(100);
    expect(axesOf(board)).toEqual([-100, 0, 0, 0]);
    report(board, Report.NewGame);
    expect(kindsOf(board)).toMatch(/^GJ+GJ$/);
    expect(logOf(board).at(-1)).toBe("J 1 9C000000");
  });
});
