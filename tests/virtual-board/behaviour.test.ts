import { describe, expect, test } from "vitest";
import { RDC_CONTROLLER, RDC_CONTROLLER_ST7789 } from "../../boards/rdc-controller.ts";
import { type BoardOptions, VirtualBoard } from "../../sim/board/virtual-board.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { after, atEnd, compile, type Edit, START_UP_MS, started, without } from "./program.ts";

const correct = compile();
const powered = (options: BoardOptions = {}) => new VirtualBoard(RDC_CONTROLLER, correct, options);
const [RED, GREEN, BLUE, GREY] = [0xff0000, 0x00ff00, 0x0000ff, 0x868286];

function square(board: VirtualBoard, x = 0, y = 0) {
  const picture = board.picture();
  return [0, 1, 2, 3].map((index) => pixelAt(picture, x + (index % 2), y + (index >> 1)));
}

describe("panel", () => {
  const madctl = (value: string): Edit => ["0x36, 1, 0xC0", `0x36, 1, ${value}`];

  const rowOffset2: Edit = ["0x2B, 4, 0x00010002", "0x2B, 4, 0x00020003"];

  test("shows the window at the glass's offset, and counts the bytes", () => {
    const board = started();
    expect(board.picture()).toMatchObject({ width: 128, height: 160 });
    expect(square(board)).toEqual([RED, GREEN, BLUE, GREY]);
    expect(square(board, 2, 0)).toEqual([0, 0, 0, 0]);
    expect(board.spiBytes).toBe(8 + 2 + 8 + 132 * 162 * 2 + 8);
    expect(board.hasShownNoise).toBe(false);
  });

  test.each([
    ["0x00", 126, 158, [GREY, BLUE, GREEN, RED]],
    ["0x40", 0, 158, [BLUE, GREY, RED, GREEN]],
    ["0xC8", 0, 0, [BLUE, GREEN, RED, GREY]],
  ])("honours MADCTL %s", (value, x, y, colours) => {
    expect(square(started([madctl(value), ...(y ? [rowOffset2] : [])]), x, y)).toEqual(colours);
  });

  test("exchanges rows and columns", () => {
    const exchange = atEnd(`command(0x36, 1, 0xE0); command(0x2A, 4, 0x00010002);
      command(0x2B, 4, 0x00020003); command(0x2C, 0, 0); send_by_dma(pixels, 8, 1);`);
    expect(square(started([exchange]))).toEqual([RED, BLUE, GREEN, GREY]);
  });

  test.each([
    ["inverted", atEnd("command(0x21, 0, 0);"), 0x00ffff],
    ["white while off", without("command(0x29, 0, 0);"), 0xffffff],
    ["white while asleep", without("command(0x11, 0, 0);"), 0xffffff],
    ["black without the backlight", without("GPIOB_BSRR = BACKLIGHT;"), 0],
  ])("is %s", (_, edit, colour) => {
    expect(square(started([edit]))[0]).toBe(colour);
  });

  test("the ST7789 has no offset, takes three bytes a pixel and needs inversion", () => {
    const paint = "command(0x3A, 1, 0x66); command(0x2C, 3, 0xFC8004);";
    const colourWith = (code: string) =>
      square(started([atEnd(paint + code)], {}, RDC_CONTROLLER_ST7789), 2, 1)[0];
    expect(colourWith("command(0x21, 0, 0);")).toBe(0xff8204);
    expect(colourWith("")).toBe(0x007dfb);
  });

  test("notices one pixel of noise on the glass, but not beside it", () => {
    const lastOnGlass = 160 * 132 + 130;
    const painting = (count: number) => started([["132 * 162 * 2", `${count} * 2`]]);
    expect(painting(lastOnGlass).hasShownNoise).toBe(false);
    expect(painting(lastOnGlass - 1).hasShownNoise).toBe(true);
  });
});

describe("time", () => {
  const mark: Edit = [
    "void reset(void) {",
    `__attribute__((noipa)) void mark(void) {}\nvoid reset(void) {`,
  ];

  function between(code: string, options: BoardOptions = {}) {
    const image = compile([mark, atEnd(`SYST_CTRL = 0; mark(); ${code} mark();`)]);
    const board = new VirtualBoard(RDC_CONTROLLER, image, options);
    board.runTo("mark");
    const { now, instructions } = board;
    board.runTo("mark");
    return { board, start: now, ms: board.now - now, count: board.instructions - instructions };
  }

  test.each([2, 4])("passes at %i cycles an instruction, each one counted", (cycles) => {
    // Five instructions a turn, of both widths, one of them skipped by its IT.
    const loop = `__asm__ volatile("movw r0, #7200; 1: subs r0, #1; it mi; movmi r1, r1; nop.w; bne 1b" ::: "r0");`;
    const { ms, count } = between(loop, { cyclesPerInstruction: cycles });
    expect(count - between("").count).toBe(1 + 5 * 7200);
    expect(ms).toBeCloseTo((count * cycles) / 72_000, 9);
  });

  test("passes in true cycles by default, with the wait states that are set", () => {
    const loop = `__asm__ volatile("movw r0, #12000; 1: nop; subs r0, #1; bne 1b" ::: "r0");`;
    expect(between(loop).ms).toBeCloseTo(1, 3);
    expect(between(`RCC_CFGR &= ~3; FLASH_ACR = 0x10; ${loop}`).ms).toBeCloseTo(6, 1);
  });

  test("SPI takes eight clocks a byte", () => {
    const code = "command(0x2C, 0, 0); send_by_dma(pixels, 9000, 0); finish_spi();";
    const { board, start, ms } = between(code);
    expect(ms).toBeCloseTo(8, 1);
    expect(board.lastPixelAt - start).toBeCloseTo(8, 1);
  });

  test("the UART takes ten bits a byte", () => {
    const { board, ms } = between("greet(); AWAIT(USART_SR & 0x40);");
    expect(ms).toBeCloseTo(50 / 115.2, 2);
    expect(board.uart).toBe("hellohello");
  });

  test("SysTick interrupts once a millisecond and disturbs no register or flag", () => {
    const sum =
      "uint32_t x = 1; for (uint32_t i = 0; i < 300000; i++) x = x & 1 ? x * 3 + i : x / 2 + 7; result = x;";
    const board = started([atEnd(sum)]);
    board.run(200);
    let x = 1;
    for (let i = 0; i < 300_000; i++) x = (x & 1 ? x * 3 + i : (x >>> 1) + 7) >>> 0;
    expect(board.readWord("result")).toBe(x);
    const ticks = board.readWord("ticks");
    board.run(5000);
    expect(board.readWord("ticks") - ticks).toBe(5000);
  });

  test("a loop of one block that writes to a register still meets its deadline", () => {
    const board = started([atEnd("for (;;) IWDG_KR = 0xAAAA;")]);
    expect(board.now).toBeCloseTo(START_UP_MS, 2);
  });

  test("PRIMASK holds one tick back and loses the rest", () => {
    const masked = `wait_ms(0); __asm__("cpsid i"); uint32_t before = ticks; SYST_CTRL;
      for (int i = 0; i < 5; i++) AWAIT(SYST_CTRL & 0x10000);
      __asm__("cpsie i; isb"); result = ticks - before;`;
    const board = started([atEnd(masked)]);
    expect([board.readWord("result"), board.missedTicks]).toEqual([1, 4]);
  });

  test("a loop that counts in memory is not taken for idle", () => {
    const count = `result = 0; uint32_t end = ticks + 2;
      while (ticks != end) __asm__ volatile("ldr r0, [%0]; adds r0, #1; str r0, [%0]; movs r0, #0" :: "r"(&result) : "r0");`;
    const counted = (skipIdleLoops: boolean) =>
      started([atEnd(count)], { skipIdleLoops }).readWord("result");
    expect(counted(true)).toBeGreaterThan(1000);
    expect(counted(true)).toBe(counted(false));
  });
});

describe("flash", () => {
  const zeros = new Uint8Array(2048);
  const duringErase = (code: string): Edit => after("FLASH_CR = 0x42;", code);

  test("erases one page and programs half-words, while code in RAM takes its ticks", () => {
    const board = started([], { savePages: zeros });
    expect([...board.savePages.subarray(0, 5)]).toEqual([0x34, 0x12, 0, 0, 0xff]);
    expect([...board.savePages.subarray(1023, 1025)]).toEqual([0xff, 0]);
    expect([board.flashOperations, board.flashErases, board.missedTicks]).toEqual([3, 1, 0]);
  });

  test.each<[string, Edit]>([
    ["waiting code", ["IN_RAM static void erase", "static void erase"]],
    ["handler", ["IN_RAM static void on_tick", "static void on_tick"]],
    ["vector table", without("SCB_VTOR = 0x20000000;")],
    ["constant", duringErase("result = REG(0x08000000);")],
  ])("stalls for the erase if the %s is in flash", (_, edit) => {
    expect(started([edit]).missedTicks).toBeOneOf([38, 39]);
  });

  test("sets PGERR and keeps a half-word that is not erased", () => {
    const board = started([
      after("program(1, 0x0000);", "program(0, 0x0204); result = FLASH_SR & 4;"),
    ]);
    expect([board.readWord("result"), board.savePages[0], board.savePages[1]]).toEqual([
      4, 0x34, 0x12,
    ]);
  });

  test("a worn page no longer changes", () => {
    const board = powered({ savePages: zeros.map(() => 0xff).fill(7, 100) });
    const before = board.savePages.slice();
    board.wearOut(0);
    board.run(START_UP_MS);
    expect(board.flashOperations).toBe(3);
    expect(board.savePages).toEqual(before);
  });

  function cut(operation: number, seed: number) {
    const board = powered({ savePages: zeros, seed });
    board.cutPowerAtFlashOperation(operation);
    board.run(START_UP_MS);
    expect([board.isPowered, board.flashOperations]).toEqual([false, operation]);
    return board;
  }

  test("a power cut leaves a page half erased, the same for the same seed", () => {
    const board = cut(1, 1);
    expect(new Set(board.savePages.subarray(0, 1024)).size).toBeGreaterThan(2);
    expect(board.savePages.subarray(1024)).toEqual(zeros.subarray(1024));
    expect(cut(1, 1).savePages).toEqual(board.savePages);
    expect(cut(1, 2).savePages).not.toEqual(board.savePages);
    board.powerCycle();
    board.run(START_UP_MS);
    expect(board.savePages[0]).toBe(0x34);
  });

  test("a power cut leaves a half-word with only some of its zeros", () => {
    const values = [1, 2, 3, 4, 5, 6].map((seed) => cut(2, seed).readWord(0x08007800));
    for (const value of values) expect((value & 0xffff1234) >>> 0).toBe(0xffff1234);
    expect(new Set(values).size).toBeGreaterThan(2);
  });
});

describe("resets and faults", () => {
  const flags = after("SCB_VTOR = 0x20000000;", "fault_status = RCC_CSR >> 24; RCC_CSR = 1 << 24;");
  const causes = (board: VirtualBoard) => board.resets.map(({ cause }) => cause);

  test.each([30_000, 60_000])("a watchdog at %i Hz ends a hang", (watchdogHz) => {
    const board = started([flags, atEnd("AWAIT(0);")], { watchdogHz });
    board.runUntil(() => board.resets.length > 1);
    board.run(1);
    expect(causes(board)).toEqual(["power", "watchdog"]);
    expect(board.resets[1].at).toBeCloseTo((16 * 4096 * 1000) / watchdogHz, 0);
    expect(board.readWord("fault_status")).toBe(0x24);
  });

  test("a software reset keeps RAM, and a power cycle does not", () => {
    const board = started([
      flags,
      atEnd("if (kept != 77) { kept = 77; SCB_AIRCR = 0x05FA0004; AWAIT(0); }"),
    ]);
    board.run(2 * START_UP_MS);
    expect(causes(board)).toEqual(["power", "software"]);
    expect(board.readWord("fault_status")).toBe(0x14);
    board.powerCycle();
    board.run(1);
    expect(board.readWord("kept")).not.toBe(77);
    expect(board.readWord("fault_status")).toBe(0x0c);
  });

  test("a dead crystal never becomes ready", () => {
    const board = started([], { deadCrystal: true });
    expect([board.clockHz, board.spiBytes]).toEqual([8e6, 0]);
  });

  test.each([
    ['__asm__("udf 0");', 0x10000],
    ["result = REG(0x30000000);", 0x200],
    ['__asm__("ldr r0, =0x20000002; ldm r0, {r2, r3}");', 0x1000000],
    ["((void (*)(void))0x08000100)();", 0x20000],
  ])("%s can enter the HardFault handler", (code, status) => {
    expect(started([atEnd(code)], { handleFaults: true }).readWord("fault_status")).toBe(status);
  });
});

test("each button pulls its own pin low", () => {
  const board = started();
  const released = board.readWord("levels");
  const lowBits = [0, 1, 2, 3, 4, 5, 6, 7].map((button) => {
    board.buttons = 1 << button;
    board.run(1);
    return Math.log2((board.readWord("levels") ^ released) >>> 0);
  });
  expect(lowBits).toEqual([9, 8, 16 + 15, 16 + 14, 16 + 5, 16 + 4, 16 + 3, 15]);
});

test("the joystick's noise follows the seed", () => {
  const edit = atEnd("for (int i = 0; i < 32; i++) result = result * 2 + read_joystick();");
  const [first, again, other] = [1, 1, 2].map((seed) =>
    started([edit], { seed }).readWord("result"),
  );
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

test("the CRC unit gives CRC-32/MPEG-2", () => {
  const code =
    "RCC_AHBENR |= 0x40; REG(0x40023000) = 5; REG(0x40023008) = 1; REG(0x40023000) = 0x12345678; result = REG(0x40023000);";
  expect(started([atEnd(code)]).readWord("result")).toBe(0xdf8a8a2b);
});

test("the stack's peak includes what one block pushes and pops", () => {
  const dip = (bytes: number) =>
    started([
      atEnd(
        `SYST_CTRL = 0; __asm__("sub sp, #${bytes}; push {r0-r3}; pop {r0-r3}; add sp, #${bytes}");`,
      ),
    ]).peakStackBytes;
  expect(dip(400) - dip(300)).toBe(100);
  expect(dip(400)).toBeGreaterThanOrEqual(416);
});

test("a breakpoint is reached again after a power cycle, and a missed one is an error", () => {
  const board = powered();
  board.runTo("idle");
  board.powerCycle();
  board.runTo("idle");
  expect(() => board.runTo("idle", 5)).toThrow("idle was not reached in time");
});

test("an image that reaches into the save pages is refused", () => {
  const image = { ...correct, bin: new Uint8Array(30 * 1024 + 1) };
  expect(() => new VirtualBoard(RDC_CONTROLLER, image)).toThrow("only 30720 fit");
});
