import { readFileSync } from "node:fs";
import type { Board } from "../../boards/board.ts";
import {
  fitsAroundSaves,
  imageBytesOf,
  savesEndOf,
  savesOffsetOf,
  segmentsOf,
} from "../../boards/memory.ts";
import type { Picture } from "../console/picture.ts";
import { UserError } from "../../compiler/user-error.ts";
import { Wiring } from "./carrier/wiring.ts";
import { Chip, type ChipOptions, type ResetCause } from "./chip/chip.ts";
import type { Part } from "./chip/peripheral.ts";
import { Runner } from "./chip/runner.ts";
import type { CpuState } from "./cpu/cpu.ts";
import { hex, Symbols } from "../../compiler/link/symbols.ts";
import { LINE_WRITTEN, LogTap, type OverheardLog } from "./log-tap.ts";
import { Violation } from "./violation.ts";

/** The bytes that are flashed, and the symbols of the ELF file that they came from. */
export interface Image {
  bin: Uint8Array;
  symbols: Symbols;
}

export function readImage(files: { bin: string; elf: string }): Image {
  return { bin: readFileSync(files.bin), symbols: new Symbols(readFileSync(files.elf)) };
}

export interface BoardOptions extends Partial<ChipOptions> {
  /** Erased by default. */
  savePages?: Uint8Array;
  /** Held down at power-up; Button1 is bit 0. */
  buttons?: number;
}

export interface Snapshot {
  cpu: CpuState;
  ram: Uint8Array;
  savePages: Uint8Array;
  parts: unknown[];
  now: number;
}

const DEFAULTS: ChipOptions = {
  seed: 1,
  deadCrystal: false,
  watchdogHz: 60_000,
  handleFaults: false,
  skipIdleLoops: true,
};

/**
 * A powered controller that runs a firmware image. Times are modelled milliseconds since it was
 * made. Running throws a Violation if the firmware breaks a rule of the hardware.
 */
export class VirtualBoard {
  readonly chip: Chip;
  readonly wiring: Wiring;
  /** Those of the image that is in flash. */
  symbols: Symbols;
  private readonly images: Image[];
  private readonly runner: Runner;
  private readonly logTap = new LogTap();
  /** A view of the flash itself. */
  readonly savePages: Uint8Array;

  /** The image must have the symbol `stack_limit`, the lowest address that the stack may use. */
  constructor(
    readonly description: Board,
    image: Image,
    options: BoardOptions = {},
  ) {
    const { bin, symbols } = image;
    const { memory } = description;
    if (!fitsAroundSaves(bin, memory)) {
      throw new UserError(
        `The image has ${bin.length} bytes, but only ${imageBytesOf(memory)} fit.`,
      );
    }
    this.symbols = symbols;
    this.images = [image];
    this.chip = new Chip(description, { ...DEFAULTS, ...options });
    this.chip.cpu.stackLimit = symbols.address("stack_limit");
    this.wiring = new Wiring(this.chip, description);
    this.runner = new Runner(this.chip);
    this.runner.afterStop = () => this.wiring.panel.checkBacklight(this.now);
    this.chip.memory.flash.set(bin);
    this.savePages = this.chip.memory.flash.subarray(savesOffsetOf(memory), savesEndOf(memory));
    this.savePages.set(options.savePages ?? []);
    this.buttons = options.buttons ?? 0;
    this.chip.recogniseImage = () => this.recogniseImage();
    this.chip.powerOn();
  }

  /**
   * Names an image that a probe is to write. Once it is in flash it is held to the rules, where
   * any other content runs until it breaks one and then locks the core up.
   */
  expectImage(image: Image): void {
    this.images.unshift(image);
  }

  /** Returns early if the power fails. */
  run(ms: number): void {
    this.runFor(ms);
  }

  /** Looks at the condition at every event, and at least once a millisecond. */
  runUntil(isDone: () => boolean, limitMs = 10_000): void {
    const end = this.now + limitMs;
    while (!this.runFor(1, isDone) && !isDone()) {
      if (this.now >= end || !this.isPowered) throw this.neverCame("The condition");
    }
  }

  /** Runs to the start of a function, or to an address at which a block begins. */
  runTo(place: string | number, limitMs = 10_000): void {
    const isReached = this.runFor(limitMs, undefined, this.addressOf(place));
    if (!isReached) throw this.neverCame(typeof place === "string" ? place : hex(place));
  }

  /** Is called as each SysTick interrupt is about to be taken, and drops it by giving false. */
  set beforeTick(listener: () => boolean) {
    this.runner.beforeTick = listener;
  }

  /** Is called as a reset begins, while the panel still shows its picture. */
  set beforeReset(listener: () => void) {
    this.chip.beforeReset = listener;
  }

  /** The buttons and limit switches that are down, as Input bits; Button1 is bit 0. */
  set buttons(pressed: number) {
    this.wiring.controls.state.pressed = pressed;
  }

  /** X and Y of each stick, from -100 to 100, with right and up positive. */
  set sticks(values: readonly number[]) {
    this.wiring.controls.moveSticks(values);
  }

  /** The same as the voltages at the four pins, from 0 to 4095. */
  set stickReadings(readings: readonly number[]) {
    this.wiring.controls.state.readings = [...readings];
  }

  /** The terminal begins to send these, at 115,200 baud. They are lost if the power is off. */
  receive(bytes: Iterable<number>): void {
    if (this.isPowered) this.chip.usart.expect(bytes);
  }

  /** Whether bytes are still on their way from the terminal. */
  get isReceiving(): boolean {
    return this.chip.usart.incoming.due < Infinity;
  }

  /** Whether bytes are on their way to it. */
  get isSending(): boolean {
    return this.chip.uartDma.isActive || this.now < this.chip.usart.idleAt;
  }

  /** Received bytes that were lost because the one before had not been taken. */
  get overruns(): number {
    return this.chip.state.overruns;
  }

  /** Switches off, if the power has not failed already, and on again. Only flash is kept. */
  powerCycle(): void {
    this.chip.powerOff();
    this.chip.powerOn();
  }

  /** The power will fail during the n-th erase or half-word write from now, the next being 1. */
  cutPowerAtFlashOperation(n: number): void {
    this.chip.cells.state.cutAt = this.flashOperations + n;
  }

  /** From now on, erasing and programming leave this save page (0 is the first) as it is. */
  wearOut(savePage: number): void {
    const { flashStart, pageBytes } = this.description.memory;
    this.wearOutAt(flashStart + this.savePages.byteOffset + savePage * pageBytes);
  }

  /** The same for any page, given its first address. */
  wearOutAt(address: number): void {
    this.chip.cells.state.wornPages.push(address - this.description.memory.flashStart);
  }

  /** A copy of RAM or flash; by default, of all of the symbol. */
  read(place: string | number, bytes = this.symbols.get(String(place)).size): Uint8Array {
    return this.chip.memory.at(this.addressOf(place), bytes).slice();
  }

  readWord(place: string | number): number {
    const [a, b, c, d] = this.chip.memory.at(this.addressOf(place), 4);
    return (a | (b << 8) | (c << 16) | (d << 24)) >>> 0;
  }

  /** Changes RAM or flash, code included, as a debugger would. */
  write(place: string | number, bytes: ArrayLike<number>): void {
    this.chip.memory.write(this.addressOf(place), bytes);
  }

  writeWord(place: string | number, value: number): void {
    this.write(place, new Uint8Array(Uint32Array.of(value).buffer));
  }

  picture(): Picture {
    return this.wiring.panel.picture();
  }

  get now(): number {
    return this.chip.time.now;
  }

  get isPowered(): boolean {
    return this.chip.state.isPowered;
  }

  /** The CPU has nothing to do until an interrupt comes, and the panel has had every byte. */
  get isAtRest(): boolean {
    const { cpu, spi, spiDma } = this.chip;
    return cpu.isWaiting && !spiDma.isActive && this.now >= spi.idleAt;
  }

  /** A debugger has stopped the core. */
  get isHalted(): boolean {
    return this.chip.debug.isHalted;
  }

  /** What went wrong, if the core has locked up. */
  get lockUp(): string | undefined {
    return this.chip.debug.state.lockUp;
  }

  get runningFunction(): string {
    return this.symbols.at(this.chip.cpu.block)?.name ?? "no function";
  }

  get clockHz(): number {
    return this.chip.time.hz;
  }

  /** All that has arrived at the terminal. */
  get uart(): string {
    return this.wiring.terminal.textAt(this.now);
  }

  /** The lines that the firmware has formatted, whether the log is on or not. A snapshot is not among them. */
  get log(): OverheardLog {
    const { text, lostLines } = this.logTap.state;
    return { text, lostLines };
  }

  /** Whether each is lit. */
  get leds(): boolean[] {
    return (this.description.leds ?? []).map((pin) => this.wiring.level(pin) === "low");
  }

  /** The first is the power-up. */
  get resets(): readonly { cause: ResetCause; at: number }[] {
    return this.chip.state.resets;
  }

  /** Idle ones included. */
  get instructions(): number {
    return this.chip.cpu.instructions;
  }

  get cycles(): number {
    return this.chip.cpu.cycles;
  }

  get spiBytes(): number {
    return this.wiring.panel.state.bytes;
  }

  get lastPixelAt(): number {
    return this.wiring.panel.state.lastPixelAt;
  }

  /** Whether a pixel that was never written has been visible. */
  get hasShownNoise(): boolean {
    return this.wiring.panel.state.hasShownNoise;
  }

  /** SysTick interrupts that fell due while the one before was still waiting. */
  get missedTicks(): number {
    return this.chip.state.missedTicks;
  }

  /** Erases and half-word writes. */
  get flashOperations(): number {
    return this.chip.cells.state.operations;
  }

  get flashErases(): number {
    return this.chip.cells.state.erases;
  }

  get peakStackBytes(): number {
    return this.readWord(this.description.memory.flashStart) - this.chip.cpu.lowestSp;
  }

  snapshot(): Snapshot {
    const {
      cpu,
      memory: { ram },
    } = this.chip;
    const states = structuredClone(this.parts.map((part) => part.state));
    return {
      cpu: cpu.save(),
      ram: ram.slice(),
      savePages: this.savePages.slice(),
      parts: states,
      now: this.now,
    };
  }

  /** Takes a snapshot of any board with the same image. This board keeps its own options. */
  restore(snapshot: Snapshot): void {
    const { parts, chip } = this;
    chip.cpu.restore(snapshot.cpu);
    this.write(this.description.memory.ramStart, snapshot.ram);
    this.savePages.set(snapshot.savePages);
    structuredClone(snapshot.parts).forEach((state, index) => (parts[index].state = state));
    chip.cells.onBusy(chip.cells.busyUntil > 0);
    chip.time.waitUntil(snapshot.now);
  }

  private get parts(): Part[] {
    const { chip, wiring } = this;
    return [...chip.parts, ...wiring.parts, this.logTap];
  }

  private recogniseImage(): boolean {
    const { cpu, memory } = this.chip;
    const image = this.images.find(({ bin }) =>
      segmentsOf(bin, memory.map).every(
        ({ address, bytes }) => Buffer.compare(bytes, memory.at(address, bytes.length)) === 0,
      ),
    );
    if (!image) return false;
    this.symbols = image.symbols;
    cpu.stackLimit = image.symbols.address("stack_limit");
    return true;
  }

  private addressOf(place: string | number): number {
    return typeof place === "string" ? this.symbols.address(place) : place;
  }

  private runFor(ms: number, isDone?: () => boolean, breakpoint?: number): boolean {
    const { chip, symbols } = this;
    const tap = symbols.has(LINE_WRITTEN) ? symbols.address(LINE_WRITTEN) : undefined;
    chip.cpu.breakpoints = [breakpoint, tap].filter((address) => address !== undefined);
    this.runner.atBreakpoint = () => {
      if (chip.cpu.block !== tap) return true;
      // A probe may have put other code there.
      if (chip.state.holdsKnownImage && symbols === this.symbols) this.logTap.takeLine(chip);
      return breakpoint === tap;
    };
    try {
      return this.runner.run(this.now + ms, isDone);
    } catch (error) {
      if (error instanceof Violation) error.message += ` (${this.whereabouts}).`;
      throw error;
    }
  }

  private neverCame(what: string): Violation {
    const cause = this.isPowered ? "in time" : "before the power failed";
    return new Violation(`${what} was not reached ${cause} (${this.whereabouts}).`);
  }

  private get whereabouts(): string {
    const { block } = this.chip.cpu;
    return `at ${this.now.toFixed(3)} ms, in ${this.runningFunction}, near ${hex(block)}`;
  }
}
