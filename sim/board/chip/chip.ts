import type { Board } from "../../../boards/board.ts";
import { Cpu } from "../cpu/cpu.ts";
import { Adc } from "./adc.ts";
import { Afio } from "./afio.ts";
import { BreakpointUnit } from "./breakpoint-unit.ts";
import { Bus } from "./bus.ts";
import { Crc } from "./crc.ts";
import { DebugMcu } from "./debug-mcu.ts";
import { Debug } from "./debug.ts";
import { DmaReceiver } from "./dma-receiver.ts";
import { DmaChannel } from "./dma.ts";
import { Exceptions } from "./exceptions.ts";
import { FlashCells } from "./flash-cells.ts";
import { Flash } from "./flash.ts";
import { Gpio } from "./gpio.ts";
import { Memory } from "./memory.ts";
import { Noise } from "./noise.ts";
import { OptionBytes } from "./option-bytes.ts";
import type { Part, Peripheral } from "./peripheral.ts";
import { HSI_HZ, Rcc } from "./rcc.ts";
import { BASE, RCC } from "./registers.ts";
import { Spi } from "./spi.ts";
import { SysTickTimer } from "./systick.ts";
import { Timeline } from "./timeline.ts";
import { Usart } from "./usart.ts";
import { Watchdog } from "./watchdog.ts";

export interface ChipOptions {
  /** A fixed cost for every instruction, in place of its true cycles. */
  cyclesPerInstruction?: number;
  /** Seeds the ADC's noise, RAM and display RAM at power-on, and what a power cut leaves. */
  seed: number;
  deadCrystal: boolean;
  /** The real one lies anywhere from 30 to 60 kHz. */
  watchdogHz: number;
  /** Lets a CPU fault or a bad address enter the HardFault handler, in place of failing the run. */
  handleFaults: boolean;
  /** Changes nothing but the speed. */
  skipIdleLoops: boolean;
  /** Refuses a peripheral until its enable bit in RCC has been read back, as ST's HAL does. */
  checkClockReadBack?: boolean;
  /** Has another debug port ID, and loses a half-word that a debugger writes without a wait. */
  isClone?: boolean;
  isReadProtected?: boolean;
  /** Its option bytes start the watchdog at every reset. */
  hasHardwareWatchdog?: boolean;
  /** A debugger may change the save pages, and then not the code. */
  debuggerEditsSaves?: boolean;
  /** What the chip tells a debugger, if not the truth. */
  deviceId?: number;
  reportedFlashKb?: number;
}

const RESET_FLAGS = {
  power: RCC.CSR_PORRSTF,
  software: RCC.CSR_SFTRSTF,
  watchdog: RCC.CSR_IWDGRSTF,
};
export type ResetCause = keyof typeof RESET_FLAGS;

/** What a peripheral can ask for, to be done as soon as the CPU stops. */
type Request = "power cut" | "software reset" | "look again";

const DEVICE_ID = { lowDensity: 0x412, mediumDensity: 0x410 };
const LOW_DENSITY_BYTES = 32 * 1024;

/** The size of the flash, and the option bytes. */
const INFORMATION_SPACE = [BASE.OB - 0x400, 0x800] as const;
const PERIPHERAL_SPACE = [0x40000000, 0x24000] as const;
const CORE_SPACE = [0xe0000000, 0x100000] as const;

/** The STM32F103: its parts, joined by their callbacks. runner.ts makes it go. */
export class Chip implements Part {
  state = {
    isPowered: false,
    requests: [] as Request[],
    resets: [] as { cause: ResetCause; at: number }[],
    missedTicks: 0,
    overruns: 0,
    hasMetDebugger: false,
    /** False from a debugger's change to the code until a reset finds an image that is known. */
    holdsKnownImage: true,
  };
  /** The end of the present run. */
  runsUntil = 0;
  /** Asked at a reset, if a debugger has changed the code. */
  recogniseImage = (): boolean => false;
  beforeReset = (): void => {};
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
  readonly ports = [new Gpio("A"), new Gpio("B"), new Gpio("C")];
  readonly adc: Adc;
  readonly spi: Spi;
  readonly usart: Usart;
  readonly spiDma: DmaChannel;
  readonly uartDma: DmaChannel;
  readonly dmaReceiver: DmaReceiver;
  readonly watchdog: Watchdog;
  readonly sysTick: SysTickTimer;
  readonly exceptions: Exceptions;
  readonly optionBytes: OptionBytes;
  readonly debug: Debug;
  readonly debugMcu: DebugMcu;
  readonly breakpointUnit: BreakpointUnit;
  /** Only a debugger reaches these, and only a power cycle resets them. */
  readonly debugParts: readonly Peripheral<unknown>[];
  readonly parts: readonly Part[];
  private readonly peripherals: readonly Peripheral<unknown>[];
  private readonly bus: Bus;
  private isDebuggerWriting = false;
  private hasOldCode = false;

  constructor(
    board: Pick<Board, "memory" | "crystalHz">,
    readonly options: ChipOptions,
  ) {
    const { cpu } = this;
    const time = (this.time = new Timeline(cpu, options.cyclesPerInstruction));
    const noise = (this.noise = new Noise(options.seed));
    const memory = (this.memory = new Memory(cpu, board.memory));
    const rcc = (this.rcc = new Rcc(time, board.crystalHz, options));
    this.cells = new FlashCells(time, memory, noise);
    this.optionBytes = new OptionBytes(options.isReadProtected ?? false);
    this.flash = new Flash(time, rcc, this.cells, this.optionBytes, board.memory);
    this.flash.debuggerEditsSaves = options.debuggerEditsSaves ?? false;
    this.adc = new Adc(time, rcc, noise);
    this.spi = new Spi(time, rcc);
    this.usart = new Usart(time, rcc);
    this.spiDma = new DmaChannel("DMA1_Channel3", this.spi, time, rcc, memory);
    this.uartDma = new DmaChannel("DMA1_Channel4", this.usart, time, rcc, memory);
    this.dmaReceiver = new DmaReceiver(memory);
    this.watchdog = new Watchdog(time, options.watchdogHz, options.hasHardwareWatchdog);
    this.sysTick = new SysTickTimer(time);
    this.exceptions = new Exceptions(cpu, time, memory);
    const density = memory.flash.length > LOW_DENSITY_BYTES ? "mediumDensity" : "lowDensity";
    this.debug = new Debug(cpu, board.memory.ramStart);
    this.debugMcu = new DebugMcu(options.deviceId ?? DEVICE_ID[density]);
    this.breakpointUnit = new BreakpointUnit(memory);
    this.debugParts = [this.debug, this.debugMcu, this.breakpointUnit];
    // prettier-ignore
    this.peripherals = [
      rcc, this.flash, this.afio, ...this.ports, this.adc, this.spi, this.usart, this.spiDma,
      this.uartDma, this.dmaReceiver, this.watchdog, this.sysTick, this.exceptions, new Crc(),
    ];
    this.bus = new Bus(this.peripherals, time, rcc);
    this.parts = [
      this,
      time,
      noise,
      this.cells,
      this.optionBytes,
      this.usart.incoming,
      ...this.peripherals,
      ...this.debugParts,
    ];
    this.connect();
    for (const [start, bytes] of [INFORMATION_SPACE, PERIPHERAL_SPACE, CORE_SPACE])
      cpu.mapDevices(start, bytes);
    cpu.checkAlignment();
    if (options.skipIdleLoops) cpu.skipIdleLoops(memory.ram);
  }

  /** Brings everything that runs by itself up to the present. */
  settle(): void {
    this.spiDma.settle();
    this.uartDma.settle();
    this.usart.settle();
    this.cells.settle();
    this.sysTick.settle();
  }

  /** Makes the CPU stop for the next event. */
  schedule(): void {
    const { runsUntil, sysTick, watchdog, spiDma, uartDma, usart, cpu } = this;
    const due = Math.min(
      runsUntil,
      sysTick.due,
      watchdog.due,
      spiDma.due,
      uartDma.due,
      usart.incoming.due,
    );
    // Without the half, rounding could stop the CPU just short of the event for ever.
    const deadline = this.time.clockAt(due) + 0.5;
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
    for (const part of this.debugParts) part.state = part.afterReset();
    this.optionBytes.load();
    this.state.hasMetDebugger = false;
    this.onPowerOn();
    this.reset("power");
  }

  /** RAM and flash keep what they hold. */
  reset(cause: ResetCause): void {
    this.beforeReset();
    const earlierFlags = cause === "power" ? 0 : this.rcc.state.resetFlags;
    this.powerOff();
    for (const peripheral of this.peripherals) peripheral.state = peripheral.afterReset();
    this.rcc.state.resetFlags = earlierFlags | RESET_FLAGS[cause] | RCC.CSR_PINRSTF;
    this.time.hz = HSI_HZ;
    this.cpu.waitStates = this.flash.waitStates;
    this.onPinChange();
    this.state.isPowered = true;
    this.state.resets.push({ cause, at: this.time.now });
    this.cpu.forgetCode(this.memory.map.ramStart, this.memory.map.ramBytes);
    if (!this.state.holdsKnownImage || this.cpu.stackLimit === 0) {
      this.state.holdsKnownImage = this.recogniseImage();
    }
    this.debug.coreWasReset(this.exceptions.startProgram());
  }

  /** Gives true if the chip has stopped or restarted. */
  serveRequests(): boolean {
    const requests = this.state.requests.splice(0);
    if (requests.includes("power cut")) this.powerOff();
    else if (requests.includes("software reset")) this.reset("software");
    return requests.some((request) => request !== "look again");
  }

  /** The core stands still until a reset, or until a debugger halts it. */
  lockUp(cause: string): void {
    this.debug.state.lockUp = cause;
    for (const channel of [this.spiDma, this.uartDma]) channel.state = channel.afterReset();
  }

  attachDebugger(): void {
    this.state.hasMetDebugger = true;
  }

  read(address: number, size: number): number {
    if (address === BASE.FLASHSIZE) return this.reportedFlashKb;
    this.settle();
    return this.bus.read(address, size);
  }

  writeAsDebugger(address: number, size: number, value: number): void {
    this.isDebuggerWriting = true;
    try {
      this.write(address, size, value);
    } finally {
      this.isDebuggerWriting = false;
    }
    this.serveRequests();
  }

  /** Call it before the core runs. A loader's every half-word would be too often. */
  forgetOldCode(): void {
    if (!this.hasOldCode || this.debug.state.runsLoader) return;
    this.hasOldCode = false;
    this.cpu.forgetCode(this.memory.map.flashStart, this.memory.map.flashBytes);
  }

  get reportedFlashKb(): number {
    return this.options.reportedFlashKb ?? this.memory.map.flashBytes / 1024;
  }

  /** Once a debugger has come, a protected chip hides its flash from the core too. */
  get hidesFlash(): boolean {
    return this.state.hasMetDebugger && this.optionBytes.state.isProtected;
  }

  private connect(): void {
    const { flashStart, flashBytes } = this.memory.map;
    this.rcc.onClockChange = (hz) => {
      this.sysTick.clockChangesTo(hz);
      this.time.hz = hz;
      this.flash.checkWaitStates();
    };
    this.cells.onPowerCut = () => this.request("power cut");
    this.flash.onWaitStates = (cycles) => (this.cpu.waitStates = cycles);
    this.cells.onBusy = (isBusy) => this.cpu.watch(flashStart, isBusy ? flashBytes : 0);
    this.flash.isDebuggers = () => this.isDebuggerWriting || this.debug.state.runsLoader;
    this.flash.onCodeChange = () => {
      this.state.holdsKnownImage = false;
      this.hasOldCode = true;
      this.cpu.stackLimit = 0;
    };
    this.usart.requestDma = (byte) => this.dmaReceiver.take(byte);
    this.usart.onOverrun = () => this.state.overruns++;
    this.dmaReceiver.onStart = () => this.usart.offerToDma();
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

  private write(address: number, size: number, value: number): void {
    this.settle();
    if (address < this.memory.map.ramStart) this.flash.program(address, size, value);
    else this.bus.write(address, size, value);
    this.schedule();
  }
}
