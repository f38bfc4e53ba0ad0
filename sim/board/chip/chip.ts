import type { Board } from "../../../boards/board.ts";
import { Random } from "../../console/random.ts";
import { Cpu } from "../cpu/cpu.ts";
import { Panel } from "../panel/panel.ts";
import { hex } from "../symbols.ts";
import { Violation } from "../violation.ts";
import { Adc } from "./adc.ts";
import { Afio } from "./afio.ts";
import { Bus, unknownAddress } from "./bus.ts";
import { Crc } from "./crc.ts";
import { DmaChannel } from "./dma.ts";
import { Exceptions } from "./exceptions.ts";
import { FlashCells } from "./flash-cells.ts";
import { Flash } from "./flash.ts";
import { Gpio } from "./gpio.ts";
import type { Part, Peripheral } from "./peripheral.ts";
import { HSI_HZ, Rcc } from "./rcc.ts";
import { RCC } from "./registers.ts";
import { Spi } from "./spi.ts";
import { SysTickTimer } from "./systick.ts";
import { Terminal } from "./terminal.ts";
import { Timeline } from "./timeline.ts";
import { Usart } from "./usart.ts";
import { Watchdog } from "./watchdog.ts";
import { Wiring } from "./wiring.ts";

export interface ChipOptions {
  cyclesPerInstruction: number;
  /** Seeds the ADC's noise, RAM and display RAM at power-on, and what a power cut leaves. */
  seed: number;
  deadCrystal: boolean;
  /** The real one lies anywhere from 30 to 60 kHz. */
  watchdogHz: number;
  /** Lets a CPU fault or a bad address enter the HardFault handler, in place of failing the run. */
  handleFaults: boolean;
  /** Changes nothing but the speed. */
  skipIdleLoops: boolean;
}

const RESET_FLAGS = {
  power: RCC.CSR_PORRSTF,
  software: RCC.CSR_SFTRSTF,
  watchdog: RCC.CSR_IWDGRSTF,
};
export type ResetCause = keyof typeof RESET_FLAGS;

/** What a peripheral can ask for, to be done as soon as the CPU stops. */
type Request = "power cut" | "software reset" | "look again";

const PERIPHERAL_SPACE = [0x40000000, 0x24000] as const;
const CORE_SPACE = [0xe0000000, 0x100000] as const;

/** The STM32F103 and all that is connected to it. runner.ts makes it go. */
export class Chip implements Part {
  state = {
    isPowered: false,
    requests: [] as Request[],
    resets: [] as { cause: ResetCause; at: number }[],
    missedTicks: 0,
    noiseDrawn: 0,
  };
  /** The end of the present run. */
  runsUntil = 0;

  readonly cpu = new Cpu({
    read: (address, size) => this.read(address, size),
    write: (address, size, value) => this.write(address, size, value),
    touch: () => this.waitForFlash(),
  });
  readonly rcc = new Rcc(this);
  readonly flash = new Flash(this);
  readonly afio = new Afio(this);
  readonly ports = [new Gpio(this, "A"), new Gpio(this, "B")];
  readonly spi = new Spi(this);
  readonly usart = new Usart(this);
  readonly spiDma = new DmaChannel(this, "DMA1_Channel3", this.spi);
  readonly uartDma = new DmaChannel(this, "DMA1_Channel4", this.usart);
  readonly watchdog = new Watchdog(this);
  readonly sysTick = new SysTickTimer(this);
  readonly exceptions = new Exceptions(this);
  readonly terminal = new Terminal();
  readonly time: Timeline;
  readonly ram: Uint8Array;
  readonly cells: FlashCells;
  readonly wiring: Wiring;
  readonly panel: Panel;
  readonly parts: readonly Part[];

  // prettier-ignore
  private readonly peripherals: Peripheral<unknown>[] = [
    this.rcc, this.flash, this.afio, ...this.ports, this.spi, this.usart, this.spiDma, this.uartDma,
    this.watchdog, this.sysTick, this.exceptions, new Adc(this), new Crc(this),
  ];
  private readonly bus = new Bus(this, this.peripherals);

  constructor(
    readonly board: Board,
    readonly options: ChipOptions,
    private readonly stackLimit: number,
  ) {
    const { cpu } = this;
    const { flashStart, flashBytes, ramStart, ramBytes } = board.memory;
    this.cells = new FlashCells(this, cpu.mapMemory(flashStart, flashBytes, "rom").fill(0xff));
    this.ram = cpu.mapMemory(ramStart, ramBytes, "ram");
    cpu.mapDevices(...PERIPHERAL_SPACE);
    cpu.mapDevices(...CORE_SPACE);
    cpu.stackLimit = stackLimit;
    if (options.skipIdleLoops) cpu.skipIdleLoops(this.ram);
    this.time = new Timeline(cpu, options.cyclesPerInstruction);
    this.wiring = new Wiring(this);
    this.panel = new Panel(board.panel);
    const { time, cells, wiring, panel, terminal } = this;
    this.parts = [this, time, cells, wiring, panel, terminal, ...this.peripherals];
  }

  /** A fresh generator each time, so that a snapshot need only hold a count. */
  noise(): Random {
    return new Random(new Random(this.options.seed).next() + this.state.noiseDrawn++);
  }

  /** A view of RAM or flash. */
  memoryAt(address: number, bytes: number): Uint8Array {
    const { flashStart, ramStart } = this.board.memory;
    const memory = address < ramStart ? this.cells.bytes : this.ram;
    const offset = address - (address < ramStart ? flashStart : ramStart);
    if (offset < 0 || offset + bytes > memory.length) throw unknownAddress(address);
    return memory.subarray(offset, offset + bytes);
  }

  checkStack(sp: number): void {
    if (sp >= this.stackLimit) return;
    throw new Violation(`Stack overflow: it reaches ${hex(sp)}, below ${hex(this.stackLimit)}`);
  }

  request(request: Request): void {
    this.state.requests.push(request);
    this.cpu.deadline = 0;
  }

  /** Brings everything that runs by itself up to the present. */
  settle(): void {
    this.spiDma.settle();
    this.uartDma.settle();
    this.cells.settle();
    this.sysTick.settle();
  }

  /** Makes the CPU stop for the next event. */
  schedule(): void {
    const { runsUntil, sysTick, watchdog, spiDma, uartDma, cpu } = this;
    const due = Math.min(runsUntil, sysTick.due, watchdog.due, spiDma.due, uartDma.due);
    // Without the half, rounding could stop the CPU just short of the event for ever.
    const deadline = this.time.instructionsAt(due) + 0.5;
    cpu.deadline = this.state.requests.length > 0 ? 0 : deadline;
  }

  /** The CPU stalls on flash for as long as that is being erased or programmed. */
  waitForFlash(): void {
    const { busyUntil } = this.cells;
    if (busyUntil === 0 || this.state.requests.includes("power cut")) return;
    this.time.waitUntil(Math.max(busyUntil, this.time.now));
    this.settle();
    this.schedule();
  }

  powerOff(): void {
    this.cells.interrupt();
    this.terminal.cutOff(this.time.now);
    this.state.isPowered = false;
    this.state.requests = [];
  }

  powerOn(): void {
    this.ram.set(this.noise().bytes(this.ram.length));
    this.panel.powerOn(this.noise(), this.time.now);
    this.reset("power");
  }

  /** RAM, flash and the panel keep what they hold. */
  reset(cause: ResetCause): void {
    const earlierFlags = cause === "power" ? 0 : this.rcc.state.resetFlags;
    this.powerOff();
    for (const peripheral of this.peripherals) peripheral.state = peripheral.afterReset();
    this.rcc.state.resetFlags = earlierFlags | RESET_FLAGS[cause] | RCC.CSR_PINRSTF;
    this.time.hz = HSI_HZ;
    this.wiring.update();
    this.state.isPowered = true;
    this.state.resets.push({ cause, at: this.time.now });
    this.cpu.forgetCode(this.board.memory.ramStart, this.ram.length);
    this.exceptions.startProgram();
  }

  private read(address: number, size: number): number {
    this.settle();
    return this.bus.read(address, size);
  }

  private write(address: number, size: number, value: number): void {
    this.settle();
    if (address < this.board.memory.ramStart) this.flash.program(address, size, value);
    else this.bus.write(address, size, value);
    this.schedule();
  }
}
