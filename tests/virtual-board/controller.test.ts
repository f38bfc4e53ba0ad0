// What a cart may use beyond the buttons and the panel, and boards that are wired otherwise.
import { describe, expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { BLUE_PILL } from "../../boards/blue-pill.ts";
import { RDC_CONTROLLER } from "../../boards/rdc-controller.ts";
import { SerialLink } from "../../sim/board/serial-link.ts";
import { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { after, atEnd, compile, type Edit, receiveByDma, START_UP_MS, started } from "./program.ts";

const inIdleLoop = (code: string): Edit => ["levels = (GPIOA_IDR", `${code} levels = (GPIOA_IDR`];
const text = (value: string) => Buffer.from(value, "latin1");

describe("sticks", () => {
  const calibrate = "ADC_CR2 = 9; AWAIT(!(ADC_CR2 & 8)); ADC_CR2 = 5; AWAIT(!(ADC_CR2 & 4));";
  const reading = inIdleLoop("if (kept != ticks) kept = ticks, result = read_joystick();");
  function read(board: VirtualBoard, sticks: number[]) {
    board.sticks = sticks;
    board.run(2);
    return board.readWord("result");
  }

  test("an axis gives its voltage once the ADC is calibrated, and Y reads inverted", () => {
    const board = started([atEnd(calibrate), reading]);
    expect(read(board, [100, 100, 100, 0])).toBeOneOf([2048, 2049]);
    expect(read(board, [0, 0, 0, 100])).toBeLessThan(60);
    expect(read(board, [0, 0, 0, -100])).toBeGreaterThan(4030);
    board.stickReadings = [0, 0, 0, 4095];
    board.run(2);
    expect(board.readWord("result")).toBe(4095);
    expect(() => (board.sticks = [101])).toThrow(RangeError);
  });

  test("without calibration a stick at rest lies outside the dead band", () => {
    expect(read(started([reading]), [])).toBeGreaterThan(2048 + 120);
  });

  test("a conversion takes its channel's sampling time", () => {
    const slowest = `REG(0x40012410) = 7 << 9; uint32_t start = ticks;
      for (int i = 0; i < 1000; i++) read_joystick();
      result = ticks - start;`;
    // 252 cycles at 12 MHz are 21 us.
    expect(started([atEnd(slowest)]).readWord("result")).toBeOneOf([21, 22]);
  });
});

test("each limit switch pulls its own pin low, and seems pressed without its pull-up", () => {
  const reading = inIdleLoop("result = GPIOA_IDR >> 11 & 3;");
  const board = started([reading, atEnd("GPIOA_ODR |= 0x1800; GPIOA_CRH = 0x84488488;")]);
  const levels = [0, Input.LimitLeft, Input.LimitRight].map((pressed) => {
    board.buttons = pressed;
    board.run(1);
    return board.readWord("result");
  });
  expect(levels).toEqual([3, 1, 2]);
  expect(started([reading, atEnd("GPIOA_ODR |= 0x1800;")]).readWord("result")).toBe(0);
});

describe("the UART's receiver", () => {
  const listen =
    "AWAIT(USART_SR & 0x40); GPIOB_ODR |= 0x80; GPIOB_CRL = 0x8A888444; USART_CR1 = 0x200C;";
  const echo = inIdleLoop("if ((USART_SR & 0xA0) == 0xA0) USART_DR = USART_DR + 1;");
  const ring = `${listen} REG(0x40013814) = 0x40; ${receiveByDma("pixels", 8)}`;
  function sent(board: VirtualBoard, bytes: string) {
    board.receive(text(bytes));
    board.runUntil(() => !board.isReceiving);
    board.run(1);
    return board;
  }

  test("takes ten bits a byte, and can be polled", () => {
    const board = started([atEnd(listen), echo]);
    const start = board.now;
    sent(board, "HAL".repeat(384));
    expect(board.now - start - 1).toBeCloseTo(100, 1);
    expect([board.uart, board.overruns]).toEqual([`hello${"IBM".repeat(384)}`, 0]);
  });

  test("keeps the first byte in an overrun, which SR and then DR clear", () => {
    const late = `AWAIT(kept == 77); result = USART_DR; result = result << 8 | (USART_SR & 0x28);
      USART_DR; result = result << 8 | (USART_SR & 0x28);`;
    const board = sent(started([atEnd(listen + late)]), "abc");
    board.writeWord("kept", 77);
    board.run(1);
    expect([board.readWord("result"), board.overruns]).toEqual([0x610800, 2]);
  });

  test("hears nothing while it is off", () => {
    const board = sent(started([echo]), "abc");
    expect([board.uart, board.overruns]).toEqual(["hello", 0]);
  });

  test("fills a ring by DMA, during an erase too", () => {
    const board = new VirtualBoard(
      RDC_CONTROLLER,
      compile([after("  greet();", ring), inIdleLoop("result = REG(0x4002005C);")]),
    );
    board.runUntil(() => board.flashErases === 1);
    sent(board, "0123456789A");
    expect(board.flashOperations).toBe(1);
    board.run(50);
    expect(board.read("pixels")).toEqual(new Uint8Array(text("89A34567")));
    expect([board.readWord("result"), board.overruns]).toEqual([5, 0]);
  });

  test("overruns once a channel that is not circular has had its count", () => {
    const board = sent(started([atEnd(ring.replace("0xA1", "0x81"))]), "0123456789A");
    expect([Buffer.from(board.read("pixels")).toString(), board.overruns]).toEqual(["01234567", 2]);
  });

  test.each([
    ["UART RX (PB7) is floating, not pulled up", "GPIOB_CRL = 0x4A888444;"],
    ["runs at 57600 baud", "USART_BRR = 1250;"],
    ["not remapped: it receives on PA10, not PB7", "AFIO_MAPR = 0x02000000;"],
  ])("refuses: %s", (message, code) => {
    expect(() => sent(started([atEnd(listen + code)]), "a")).toThrow(message);
  });

  describe("wired to another board's", () => {
    const image = compile([
      atEnd(listen),
      inIdleLoop("if (kept == 77) kept = 0, USART_DR = 1;"),
      echo,
    ]);
    /** The first board sends a 1, and then each answers a byte with the next. */
    function rally(options = {}) {
      const boards = [1, 2].map(() => new VirtualBoard(RDC_CONTROLLER, image));
      for (const board of boards) board.run(START_UP_MS);
      boards[0].writeWord("kept", 77);
      const said = () => boards.map((board) => [...text(board.uart.slice("hello".length))]);
      return { link: new SerialLink(boards[0], boards[1], options), said };
    }

    test("each hears the other, until the wire is cut", () => {
      const { link, said } = rally();
      link.runUntil(() => said()[1].length === 3);
      link.isCut = true;
      link.run(20);
      expect(said()).toEqual([
        [1, 3, 5, 7],
        [2, 4, 6],
      ]);
      expect(() => link.runUntil(() => false, 5)).toThrow("not reached in time");
    });

    test("the wire can delay, damage and lose bytes", () => {
      const carry = (byte: number, sender: number) => (byte > 20 ? undefined : byte + 10 * sender);
      const { link, said } = rally({ delayMs: 50, carry });
      link.run(90);
      expect(said()).toEqual([[1], [2]]);
      link.run(300);
      expect(said()).toEqual([
        [1, 13, 25],
        [2, 14],
      ]);
    });
  });
});

describe("other boards", () => {
  test("a TFT on the pins of SPI2 gets nothing from SPI1", () => {
    const tft = { ...RDC_CONTROLLER.tft, clock: "PB13", backlight: "PA5" } as const;
    expect(() => started([], {}, { ...RDC_CONTROLLER, tft })).toThrow(
      "clock is on PB13, but SPI1's is on PA5",
    );
  });

  /** Leaves the panel alone: lights PC13, reads the last word of each memory, and greets. */
  const onBluePill = (pc13: number, mapr = "0x02000000"): Edit => [
    "  start_pins();",
    `RCC_APB2ENR = 0x4015; AFIO_MAPR = ${mapr}; REG(0x40011004) = 0x44${pc13}44444; GPIOA_CRH = 0x444444A4;
     result = REG(0x0800FFFC) | REG(0x20004FFC); greet(); for (;;) IWDG_KR = 0xAAAA;`,
  ];

  test("a Blue Pill has 64 KB, an LED on PC13 and the UART on its first pins", () => {
    const board = started([onBluePill(2)], {}, BLUE_PILL);
    expect([board.leds, board.uart, board.readWord("result")]).toEqual([
      [true],
      "hello",
      0xffffffff,
    ]);
    expect(board.savePages.byteOffset).toBe(62 * 1024);
  });

  test.each([
    ["PC13 is driven past 2 MHz", onBluePill(3)],
    ["USART1 is remapped: it sends on PB6, not PA9", onBluePill(2, "0x02000004")],
  ])("refuses: %s", (message, edit) => {
    expect(() => started([edit], {}, BLUE_PILL)).toThrow(message);
  });

  test("a board may have no LEDs and no sticks", () => {
    const bare = { ...RDC_CONTROLLER, leds: undefined, joystickAxes: undefined };
    const noLeds: Edit = ["0x88333322", "0x88333344"];
    expect(() => started([noLeds], {}, bare)).toThrow("no joystick axis");
    expect(started([noLeds, ["result = read_joystick();", ""]], {}, bare).leds).toEqual([]);
  });
});

test("on request, a peripheral is refused until its enable bit has been read back", () => {
  const options = { checkClockReadBack: true };
  const [apb2, ahb] = [
    after("RCC_APB2ENR = 0x520D;", "RCC_APB2ENR;"),
    after("RCC_AHBENR |= 1;", "RCC_AHBENR;"),
  ];
  expect(() => started([ahb], options)).toThrow("enable bit of AFIO is read back");
  expect(() => started([apb2], options)).toThrow("enable bit of DMA1_Channel3 is read back");
  expect(started([apb2, ahb], options).leds[0]).toBe(true);
});

test.each([
  [0, 4],
  [0x200, 0],
])("with CCR at %i, a handler's stack is %i bytes off eight", (ccr, offset) => {
  const board = started([
    ["  ticks++;", '  ticks++; __asm__ volatile("mov %0, sp" : "=r"(kept));'],
    atEnd(`REG(0xE000ED14) = ${ccr};
      __asm__ volatile("ldr r0, =0x20002004; mov sp, r0; 1: mov r0, sp; str r0, [%0]; b 1b" :: "r"(&result) : "r0");`),
  ]);
  expect([board.readWord("kept") % 8, board.readWord("result")]).toEqual([offset, 0x20002004]);
});
