import type { Board } from "../../../boards/board.ts";
import { Cpu } from "../cpu/cpu.ts";
import { Adc } from "./adc.ts";
import { Afio } from "./afio.ts";
import { Bus } from "./bus.ts";
import { Crc } from "./crc.ts";
import { DmaChannel } from "./dma.ts";
import { Exceptions } from "./exceptions.ts";
import { FlashCells } from "./flash-cells.ts";
import { Flash } from "./flash.ts";
import { Gpio } from "./gpio.ts";
import { Memory } from "./memory.ts";
import { Noise } from "./noise.ts";
import type { Part, Peripheral } from "./peripheral.ts";
import { HSI_HZ, Rcc } from "./rcc.ts";
import { RCC } from "./registers.ts";
import { Spi } from "./spi.ts";
import { SysTickTimer } from "./systick.ts";
import { Timeline } from "./timeline.ts";
import { Usart } from "./usart.ts";
import { Watchdog } from "./watchdog.ts";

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

/** The STM32F103: its parts, joined by their callbacks. runner.ts makes it go. */
export class Chip implements Part {
  state = {
    isPowered: false,
    requests: [] as Request[],
    resets: [] as { cause: ResetCause; at: number }[],
    missedTicks: 0,
  };
  /** The end of the present run. */
  runsUntil = 0;
  onPowerOn = (): void => {};
  /** The power has gone or a reset has begun, so a byte on its way out is lost. */
  onStop = (): void => {};
  /** Any pin's mode or level may have changed. */
  onPinChange = (): void => {};

  readonly cpu = new Cpu({
    read: (address, size) => this.read(address, size),
    write: (address, size, value) => this.write(address, size, value),
    touch: () => this.waitForFlash(),
  });
  readonly time: Timeline;
  readonly noise: Noise;
  readonly memory: Memory;
  readonly cells: FlashCells;
  readonly rcc: Rcc;
  readonly flash: Flash;
  readonly afio = new Afio();
  readonly ports = [new Gpio("A"), new Gpio("B")];
  readonly adc: Adc;
  readonly spi: Spi;
  readonly usart: Usart;
  readonly spiDma: DmaChannel;
  readonly uartDma: DmaChannel;
  readonly watchdog: Watchdog;
  readonly sysTick: SysTickTimer;
  readonly exceptions: Exceptions;
  readonly parts: readonly Part[];
  private readonly peripherals: readonly Peripheral<unknown>[];
  private readonly bus: Bus;

  constructor(
    board: Pick<Board, "memory" | "crystalHz">,
    readonly options: ChipOptions,
  ) {
    const { cpu } = this;
    const time = (this.time = new Timeline(cpu, options.cyclesPerInstruction));
    const noise = (this.noise = new Noise(options.seed));
    const memory = (this.memory = new Memory(cpu, board.memory));
    const rcc = (this.rcc = new Rcc(time, board.crystalHz, options.deadCrystal));
    this.cells = new FlashCells(time, memory, noise);
    this.flash = new Flash(time, rcc, this.cells, board.memory);
    this.adc = new Adc(time, rcc, noise);
    this.spi = new Spi(time, rcc);
    this.usart = new Usart(time, rcc);
    this.spiDma = new DmaChannel("DMA1_Channel3", this.spi, time, rcc, memory);
    this.uartDma = new DmaChannel("DMA1_Channel4", this.usart, time, rcc, memory);
    this.watchdog = new Watchdog(time, options.watchdogHz);
    this.sysTick = new SysTickTimer(time);
    this.exceptions = new Exceptions(cpu, time, memory);
    // prettier-ignore
    this.peripherals = [
      rcc, this.flash, this.afio, ...this.ports, this.adc, this.spi, this.usart, this.spiDma,
      this.uartDma, this.watchdog, this.sysTick, this.exceptions, new Crc(),
    ];
    this.bus = new Bus(this.peripherals, time, rcc);
    this.parts = [this, time, noise, this.cells, ...this.peripherals];
    this.connect();
    cpu.mapDevices(...PERIPHERAL_SPACE);
    cpu.mapDevices(...CORE_SPACE);
    if (options.skipIdleLoops) cpu.skipIdleLoops(memory.ram);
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

  powerOff(): void {
    this.cells.interrupt();
    this.onStop();
    this.state.isPowered = false;
    this.state.requests = [];
  }

  powerOn(): void {
    const { ram } = this.memory;
    ram.set(this.noise.draw().bytes(ram.length));
    this.onPowerOn();
    this.reset("power");
  }

  /** RAM and flash keep what they hold. */
  reset(cause: ResetCause): void {
    const earlierFlags = cause === "power" ? 0 : this.rcc.state.resetFlags;
    this.powerOff();
    for (const peripheral of this.peripherals) peripheral.state = peripheral.afterReset();
    this.rcc.state.resetFlags = earlierFlags | RESET_FLAGS[cause] | RCC.CSR_PINRSTF;
    this.time.hz = HSI_HZ;
    this.onPinChange();
    this.state.isPowered = true;
    this.state.resets.push({ cause, at: this.time.now });
    this.cpu.forgetCode(this.memory.map.ramStart, this.memory.map.ramBytes);
    this.exceptions.startProgram();
  }

  private connect(): void {
    this.rcc.onClockChange = (hz) => {
      this.sysTick.clockChangesTo(hz);
      this.time.hz = hz;
      this.flash.checkWaitStates();
    };
    this.cells.onPowerCut = () => this.request("power cut");
    this.flash.onUnlock = () => this.request("look again");
    this.sysTick.onInterrupt = () => this.request("look again");
    this.sysTick.onMissed = () => this.state.missedTicks++;
    this.exceptions.onResetRequest = () => this.request("software reset");
    this.exceptions.beforeFlashRead = () => this.waitForFlash();
    for (const part of [this.afio, ...this.ports]) part.onChange = () => this.onPinChange();
  }

  private request(request: Request): void {
    this.state.requests.push(request);
    this.cpu.deadline = 0;
  }

  /** The CPU stalls on flash for as long as that is being erased or programmed. */
  private waitForFlash(): void {
    const { busyUntil } = this.cells;
    if (busyUntil === 0 || this.state.requests.includes("power cut")) return;
    this.time.waitUntil(Math.max(busyUntil, this.time.now));
    this.settle();
    this.schedule();
  }

  private read(address: number, size: number): number {
    this.settle();
    return this.bus.read(address, size);
  }

  private write(address: number, size: number, value: number): void {
    this.settle();
    if (address < this.memory.map.ramStart) this.flash.program(address, size, value);
    else this.bus.write(address, size, value);
    this.schedule();
  }
}
