import { describe, expect, test } from "vitest";
import { RDC_CONTROLLER } from "../../boards/rdc-controller.ts";
import { type ProbeOptions, Unplugged, VirtualStLink } from "../../sim/board/probe/st-link.ts";
import { usbDeviceOf } from "../../sim/board/probe/usb.ts";
import { Violation } from "../../sim/board/violation.ts";
import { type BoardOptions, VirtualBoard } from "../../sim/board/virtual-board.ts";
import { atEnd, compile, START_UP_MS } from "./program.ts";

const [DFSR, AIRCR, DHCSR, DCRSR, DCRDR, DEMCR] = [0x30, 0x0c, 0xf0, 0xf4, 0xf8, 0xfc].map(
  (offset) => 0xe000ed00 + offset,
);
const [KEYR, OPTKEYR, SR, CR, AR, OBR] = [4, 8, 12, 16, 20, 28].map((at) => 0x40022000 + at);
const [FP_CTRL, FP_COMP0, IDCODE, DBGMCU_CR] = [0xe0002000, 0xe0002008, 0xe0042000, 0xe0042004];
const [FLASH, SAVES, RAM] = [0x08000000, 0x08007800, 0x20000000];
const [RELEASE, RUN, HALT] = [0xa05f0000, 0xa05f0001, 0xa05f0003];
const [PC, XPSR] = [15, 16];
const [DONE, FAULT] = [0x80, 0x11];

const image = compile();
const word = (value: number) => [...new Uint8Array(Uint32Array.of(value).buffer)];
const padded = (...bytes: number[]) => Uint8Array.from({ length: 16 }, (_, at) => bytes[at] ?? 0);

/** The least that can drive a probe. It shares nothing with the real driver. */
class Bench {
  readonly board: VirtualBoard;
  readonly probe: VirtualStLink;

  constructor(options: BoardOptions & ProbeOptions = {}) {
    this.board = new VirtualBoard(RDC_CONTROLLER, image, options);
    this.board.run(5);
    this.probe = new VirtualStLink(this.board, options);
  }

  tell(...bytes: number[]) {
    this.probe.send(padded(...bytes));
    return this;
  }
  ask(...bytes: number[]) {
    return Buffer.from(this.tell(...bytes).probe.receive(1024));
  }
  attach() {
    this.tell(0xf3, 0x07).ask(0xf2, 0x30, 0xa3);
    return this;
  }
  read(address: number) {
    return this.ask(0xf2, 0x36, ...word(address)).readUInt32LE(4);
  }
  write(address: number, ...values: number[]) {
    for (const value of values) this.ask(0xf2, 0x35, ...word(address), ...word(value));
    return this;
  }
  block(command: number, address: number, bytes: number[]) {
    this.tell(0xf2, command, ...word(address), ...word(bytes.length));
    this.probe.send(Uint8Array.from(bytes));
    return this;
  }
  get(register: number) {
    return this.ask(0xf2, 0x33, register).readUInt32LE(4);
  }
  set(register: number, value: number) {
    this.ask(0xf2, 0x34, register, ...word(value));
    return this;
  }
  reset() {
    return this.write(AIRCR, 0x05fa0004);
  }
  resetWithHalt() {
    return this.write(DHCSR, HALT).write(DEMCR, 1).reset();
  }
  unlock() {
    return this.resetWithHalt().write(KEYR, 0x45670123, 0xcdef89ab);
  }
  erase(address: number) {
    this.write(CR, 2).write(AR, address).write(CR, 0x42);
    while (this.read(SR) & 1);
    return this;
  }
  /** Runs Thumb code from RAM. */
  load(...code: number[]) {
    const bytes = [...new Uint8Array(Uint16Array.from(code).buffer)];
    return this.block(0x08, RAM, bytes).set(PC, RAM).write(DHCSR, RUN);
  }
}

const attached = (options?: BoardOptions & ProbeOptions) => new Bench(options).attach();
const causes = ({ board }: Bench) => board.resets.map(({ cause }) => cause);

describe("the probe", () => {
  test.each([
    ["V2", 17, "244783044837"],
    ["V2-1", 37, "295a83044b37"],
  ] as const)("a %s with J%i says so", (model, firmware, reply) => {
    expect(new Bench({ model, firmware }).ask(0xf1).toString("hex")).toBe(reply);
  });

  test("powers up in DFU mode, and finds the voltage and the chip", () => {
    const bench = new Bench();
    expect(bench.ask(0xf5)[0]).toBe(0);
    expect(bench.attach().ask(0xf5)[0]).toBe(2);
    const readings = bench.ask(0xf7);
    expect((2.4 * readings.readUInt32LE(4)) / readings.readUInt32LE(0)).toBeCloseTo(3.3, 2);
    expect(bench.ask(0xf2, 0x31).readUInt32LE(4)).toBe(0x1ba01477);
    expect([bench.read(IDCODE) & 0xfff, bench.read(0x1ffff7e0) & 0xffff]).toEqual([0x412, 32]);
  });

  test("takes webstlink's command for the ID, and its blocks over a 1 KB boundary", () => {
    const bench = attached().resetWithHalt();
    expect(bench.ask(0xf2, 0x22)).toEqual(Buffer.from(word(0x1ba01477)));
    const bytes = [1, 2, 3, 4, 5, 6, 7, 8];
    bench.block(0x08, RAM + 1020, bytes);
    expect([...bench.ask(0xf2, 0x07, ...word(RAM + 1020), 8)]).toEqual(bytes);
  });

  test("may insist on an open access port, and pass on the chip's WAIT", () => {
    const bench = attached({ needsOpenPort: true });
    const status = () => bench.ask(0xf2, 0x36, ...word(RAM))[0];
    expect(status()).toBe(0x1d);
    bench.ask(0xf2, 0x4b, 0);
    expect(status()).toBe(DONE);
    bench.probe.stallFor(Infinity);
    expect(status()).toBe(0x10);
  });

  test("a watchdog that the option bytes start bites a core that is halted at reset", () => {
    const bench = attached({ hasHardwareWatchdog: true }).resetWithHalt();
    bench.board.run(300);
    expect(causes(bench)).toContain("watchdog");
  });

  test("a clone has another port ID, and may misreport its flash", () => {
    const bench = attached({ isClone: true, reportedFlashKb: 128 });
    expect(bench.ask(0xf2, 0x31).readUInt32LE(4)).toBe(0x2ba01477);
    expect(bench.read(0x1ffff7e0) & 0xffff).toBe(128);
  });

  test("finds no chip without the wires, and loses one whose power goes", () => {
    const bench = attached();
    bench.board.chip.powerOff();
    expect(bench.ask(0xf2, 0x36, ...word(RAM))[0]).toBe(0x16);
    bench.board.powerCycle();
    bench.probe.isWired = false;
    expect(bench.ask(0xf2, 0x30, 0xa3)[0]).toBe(0x09);
  });

  test("moves blocks, and reports a bus fault only when asked", () => {
    const bench = attached().resetWithHalt().block(0x08, RAM, [1, 2, 3, 4, 5, 6, 7, 8]);
    expect([...bench.ask(0xf2, 0x07, ...word(RAM + 4), 4)]).toEqual([5, 6, 7, 8]);
    expect(bench.ask(0xf2, 0x3e)[0]).toBe(DONE);
    bench.ask(0xf2, 0x07, ...word(FLASH + 32 * 1024), 4);
    expect([bench.ask(0xf2, 0x3e)[0], bench.ask(0xf2, 0x3b)[0]]).toEqual([FAULT, FAULT]);
  });

  test("a pulled cable leaves the chip halted, unless it took the power too", () => {
    const isHalted = [false, true].map((powersBoard) => {
      const bench = attached({ powersBoard }).resetWithHalt();
      bench.probe.pullCableAt(2);
      bench.read(RAM);
      expect(() => bench.read(RAM)).toThrow(Unplugged);
      expect(bench.board.isPowered).toBe(!powersBoard);
      bench.probe.plugIn();
      expect(bench.ask(0xf5)[0]).toBe(0);
      return bench.board.isHalted;
    });
    expect(isHalted).toEqual([true, false]);
  });
});

describe("the core", () => {
  test("halts, and goes on where it was", () => {
    const bench = attached();
    bench.board.run(START_UP_MS);
    const ticks = bench.write(DHCSR, HALT).board.readWord("ticks");
    expect([bench.read(DHCSR) & 0x20003, bench.read(DFSR)]).toEqual([0x20003, 1]);
    expect(bench.board.symbols.at(bench.get(PC))?.name).toBeOneOf(["idle", "on_tick"]);
    bench.board.run(100);
    bench.write(DHCSR, RUN).board.run(10);
    expect(bench.board.readWord("ticks") - ticks).toBeOneOf([10, 11]);
  });

  test("is caught at its reset vector, for as long as both settings stand", () => {
    const bench = attached().resetWithHalt();
    expect([bench.get(PC), bench.get(13)]).toEqual([image.symbols.address("reset"), 0x20002800]);
    expect(bench.read(DFSR) & 8).toBe(8);
    expect(bench.write(DFSR, 0x1f).read(DFSR)).toBe(0);
    expect(bench.reset().board.isHalted).toBe(true);
    expect(bench.write(DEMCR, 0).reset().board.isHalted).toBe(false);
    expect([bench.read(DHCSR) >>> 25, bench.read(DHCSR) >>> 25]).toEqual([1, 0]);
  });

  test.each([
    ["bites a halted core", (bench: Bench) => bench.write(DHCSR, HALT), "watchdog"],
    [
      "can be told to wait",
      (bench: Bench) => bench.write(DBGMCU_CR, 0x100).write(DHCSR, HALT),
      "power",
    ],
    ["is off after a reset with halt", (bench: Bench) => bench.resetWithHalt(), "software"],
  ])("the watchdog %s", (_, halt, lastCause) => {
    const bench = halt(attached());
    bench.board.run(1200);
    expect(causes(bench).at(-1)).toBe(lastCause);
    expect(bench.board.isHalted).toBe(lastCause !== "watchdog");
  });

  test("runs code from RAM up to a BKPT, and new code in the same place", () => {
    const bench = attached().resetWithHalt().write(DCRDR, 40).write(DCRSR, 0x10000);
    bench.load(0x3002, 0xbe00); // adds r0, #2
    expect([bench.get(0), bench.get(PC), bench.read(DFSR) & 2]).toEqual([42, RAM + 2, 2]);
    bench.load(0x3005, 0xbe00);
    expect(bench.write(DCRSR, 0).read(DCRDR)).toBe(47);
  });

  test("stops at a breakpoint in flash, which leaves the flash as it is", () => {
    const bench = attached().resetWithHalt();
    const place = image.symbols.address("idle");
    const half = place % 4 ? 0x80000000 : 0x40000000;
    bench.write(FP_CTRL, 3).write(FP_COMP0, half + (place & ~3) + 1);
    bench.write(DHCSR, RUN).board.run(START_UP_MS);
    expect([bench.get(PC), bench.board.leds[0]]).toEqual([place, false]);
    expect(bench.board.read(FLASH, image.bin.length)).toEqual(new Uint8Array(image.bin));
    bench.write(FP_COMP0, 0).write(DHCSR, RUN).board.run(1);
    expect(bench.board.leds[0]).toBe(true);
  });
});

describe("flash from outside", () => {
  function program(bench: Bench, bin: Uint8Array) {
    bench.unlock();
    for (let at = 0; at < bin.length; at += 1024) {
      bench.erase(FLASH + at).write(CR, 1);
      const page = Array.from({ length: 1024 }, (_, index) => bin[at + index] ?? 0xff);
      bench.block(0x48, FLASH + at, page).read(SR);
    }
    return bench.write(DEMCR, 0).reset();
  }

  test("takes a new program, which then runs", () => {
    const next = compile([atEnd("result = 777;")]);
    const bench = attached();
    bench.board.run(START_UP_MS);
    bench.board.expectImage(next);
    program(bench, next.bin).board.run(START_UP_MS);
    expect([bench.board.readWord("result"), bench.board.lockUp]).toEqual([777, undefined]);
  });

  test("holds an expected image to the rules, and lets any other lock up", () => {
    const wrong = compile([atEnd("result = SPI_DR;")]);
    const [stranger, expected] = [attached(), attached()];
    program(stranger, wrong.bin).board.run(START_UP_MS);
    expect(stranger.board.lockUp).toContain("Reading SPI1_DR");
    expected.board.expectImage(wrong);
    expect(() => program(expected, wrong.bin).board.run(START_UP_MS)).toThrow("Reading SPI1_DR");
  });

  test("a blank chip locks up, and can be halted", () => {
    const bench = attached().unlock().erase(FLASH).write(DEMCR, 0).reset();
    expect(bench.read(DHCSR) & 0xa0000).toBe(0x80000);
    expect(bench.write(DHCSR, HALT).read(DHCSR) & 0xa0000).toBe(0x20000);
  });

  test("a protected chip runs until a probe comes, and then hides and keeps its flash", () => {
    const bench = new Bench({ isReadProtected: true });
    expect(bench.board.lockUp).toBeUndefined();
    expect(bench.attach().read(OBR) & 2).toBe(2);
    expect(bench.board.lockUp).toContain("protected");
    expect(bench.ask(0xf2, 0x36, ...word(FLASH))[0]).toBe(FAULT);
    expect(bench.unlock().erase(FLASH).read(SR) & 0x10).toBe(0x10);
    expect(bench.board.readWord(FLASH)).toBe(0x20002800);
  });
});

// prettier-ignore
const MISTAKES: [mistake: string, message: string, act: (bench: Bench) => unknown, options?: BoardOptions & ProbeOptions][] = [
  ["a short command", "16 bytes, not 1", (b) => b.probe.send(Uint8Array.of(0xf1))],
  ["an unknown command", "f2 77 is not modelled", (b) => b.tell(0xf2, 0x77)],
  ["staying in DFU mode", "in DFU mode", (b) => (b.probe.plugIn(), b.ask(0xf2, 0x30, 0xa3))],
  ["not entering SWD", "before SWD is entered", (b) => b.tell(0xf2, 0x21).read(RAM)],
  ["JTAG", "only SWD", (b) => b.ask(0xf2, 0x30, 0x00)],
  ["an unread reply", "before the last reply is read", (b) => b.tell(0xf1).tell(0xf1)],
  ["a reply read in part", "only 2 are read", (b) => b.tell(0xf1).probe.receive(2)],
  ["waiting for no reply", "none will come", (b) => b.ask(0xf2, 0x21)],
  ["too little data", "awaits 8 bytes", (b) => b.tell(0xf2, 0x08, ...word(RAM), 8).probe.send(new Uint8Array(4))],
  ["half-words on J17", "needs firmware J26", (b) => b.block(0x48, RAM, [1, 2]), { firmware: 17 }],
  ["the long status on J14", "needs firmware J15", (b) => b.ask(0xf2, 0x3e), { firmware: 14 }],
  ["part of a word", "cannot move 6 bytes", (b) => b.ask(0xf2, 0x07, ...word(RAM), 6)],
  ["an unaligned word", "unaligned", (b) => b.read(RAM + 2)],
  ["a block over a boundary", "4 KB boundary", (b) => b.ask(0xf2, 0x07, ...word(RAM + 4092), 8)],
  ["no debug key", "DHCSR is written without its key", (b) => b.write(DHCSR, 3)],
  ["no reset key", "AIRCR is written without its key", (b) => b.write(AIRCR, 4)],
  ["no breakpoint key", "FP_CTRL is written without its key", (b) => b.write(FP_CTRL, 1)],
  ["a flash patch", "patches are not modelled", (b) => b.write(FP_COMP0, FLASH + 1)],
  ["a single step", "of CoreDebug_DHCSR are not modelled", (b) => b.write(DHCSR, RUN + 4)],
  ["a register of a running core", "while the core is running", (b) => b.get(0)],
  ["a register that is not there", "no core register 19", (b) => b.write(DHCSR, HALT).get(19)],
  ["the process stack", "register 18 is not modelled", (b) => b.write(DHCSR, HALT).set(18, RAM)],
  ["no Thumb bit", "even address", (b) => b.resetWithHalt().set(XPSR, 0).load(0xbe00, 0).read(RAM)],
  ["a loader that faults", "undefined instruction", (b) => b.resetWithHalt().load(0xde00, 0).read(RAM)],
  ["a word into flash", "half-words only", (b) => b.unlock().write(CR, 1).write(FLASH + 0x7000, 0)],
  ["locked flash", "while it is locked", (b) => b.resetWithHalt().erase(FLASH)],
  ["half-words in a run, on a clone", "without waiting for BSY", (b) => b.unlock().write(CR, 1).block(0x48, FLASH + 0x7000, [1, 2, 3, 4]), { isClone: true }],
  ["erasing a save page", "by the debugger, outside the code", (b) => b.unlock().erase(SAVES)],
  ["a loader in a save page", "by the debugger, outside the code", (b) => b.unlock().write(CR, 1).set(0, SAVES).load(0x8001, 0xbe00).read(RAM)],
  ["erasing the whole chip", "Bits 0x00000004 of FLASH_CR", (b) => b.unlock().write(CR, 4)],
  ["unlocking the option bytes", "no protection to lift", (b) => b.unlock().write(OPTKEYR, 0x45670123)],
  ["erasing locked option bytes", "changed while they are locked", (b) => b.unlock().write(CR, 0x220)],
];

test.each(MISTAKES)("refuses %s", (_, message, act, options) => {
  const bench = attached(options);
  expect(() => act(bench)).toThrow(
    expect.objectContaining({ constructor: Violation, message: expect.stringContaining(message) }),
  );
});

test("letting go of a loader before the last reset is harmless", () => {
  const bench = attached().resetWithHalt().load(0xbe00, 0).write(DHCSR, RELEASE).reset();
  bench.board.run(START_UP_MS);
  expect(bench.board.leds[0]).toBe(true);
});

describe("as a USB device", () => {
  async function claimed(model: ProbeOptions["model"]) {
    const { probe } = new Bench({ model });
    const device = usbDeviceOf(probe);
    await expect(device.claimInterface(0)).rejects.toMatchObject({ name: "InvalidStateError" });
    await device.open();
    await device.selectConfiguration(1);
    await expect(device.transferIn(1, 6)).rejects.toThrow("not claimed");
    await device.claimInterface(0);
    return { probe, device };
  }

  test.each([
    ["V2", 0x3748, 2],
    ["V2-1", 0x374b, 1],
  ] as const)("a %s has its own id and endpoint", async (model, productId, endpoint) => {
    const { device } = await claimed(model);
    expect(device).toMatchObject({ vendorId: 0x0483, productId });
    await expect(device.transferOut(3 - endpoint, padded(0xf1))).rejects.toThrow(Violation);
    await device.transferOut(endpoint, padded(0xf1));
    expect((await device.transferIn(1, 64)).data?.getUint16(4, true)).toBe(productId);
  });

  test("a pulled cable gives a browser's errors, and the device must be opened again", async () => {
    const { probe, device } = await claimed("V2");
    probe.pullCableAt(2, "transfers");
    await device.transferOut(2, padded(0xf1));
    await expect(device.transferIn(1, 6)).rejects.toMatchObject({ name: "NetworkError" });
    await expect(device.open()).rejects.toMatchObject({ name: "NotFoundError" });
    probe.plugIn();
    await expect(device.transferOut(2, padded(0xf1))).rejects.toThrow("not open");
  });
});
