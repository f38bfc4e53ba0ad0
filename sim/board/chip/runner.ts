import { CpuException, Register, Stop, XPSR_THUMB } from "../cpu/cpu.ts";
import { hex } from "../../../compiler/link/symbols.ts";
import { Violation } from "../violation.ts";
import { unknownAddress } from "./bus.ts";
import type { Chip } from "./chip.ts";
import { Exception } from "./exceptions.ts";
import { SCB } from "./registers.ts";

const EVEN_ADDRESS = "CPU fault: a jump to an even address";

/** Runs the CPU from one event to the next, and does what each stop calls for. */
export class Runner {
  /** Called as each SysTick interrupt is about to be taken; false drops it. */
  beforeTick: () => boolean = () => true;
  /** Called each time that the CPU has stopped and the chip is up to date. */
  afterStop = (): void => {};
  /** Called at each breakpoint; false runs on past it. */
  atBreakpoint: () => boolean = () => true;

  constructor(private readonly chip: Chip) {}

  /** Gives true if it stopped at a breakpoint or because `isDone`, before the time was up. */
  run(until: number, isDone?: () => boolean): boolean {
    const { chip } = this;
    chip.runsUntil = until;
    return chip.breakpointUnit.whileArmed(() => {
      while (chip.state.isPowered) {
        if (isDone?.()) return true;
        if (chip.time.now >= until) break;
        const stop = chip.debug.isRunning ? this.runCore() : this.standStill();
        const stopsHere = stop === Stop.Breakpoint && this.atBreakpoint();
        this.serveEvents();
        if (stopsHere) return true;
      }
      return false;
    });
  }

  private runCore(): Stop {
    const { chip } = this;
    const { debug, state } = chip;
    if (chip.hidesFlash && !debug.state.runsLoader) {
      chip.lockUp("A protected chip runs nothing from flash once a debugger is attached");
      return Stop.Halted;
    }
    try {
      chip.forgetOldCode();
      if (!debug.state.isThumb) throw new Violation(EVEN_ADDRESS);
      this.offerTick();
      chip.schedule();
      const stop = chip.cpu.run();
      if (state.requests.some((request) => request !== "look again")) return stop;
      this.serveStop(stop);
      chip.settle();
      return stop;
    } catch (error) {
      // Half an image is nobody's mistake: it only has to leave the chip open to the probe.
      if (!(error instanceof Violation) || state.holdsKnownImage || debug.state.runsLoader) {
        throw error;
      }
      chip.lockUp(error.message);
      return Stop.Halted;
    }
  }

  /** The core is halted or locked up. SysTick halts with it, and the watchdog only if told to. */
  private standStill(): Stop {
    const { chip } = this;
    const { debug, debugMcu, sysTick, time, watchdog } = chip;
    const holdsWatchdog = debug.isHalted && debugMcu.haltsWatchdog;
    const until = Math.min(chip.runsUntil, holdsWatchdog ? Infinity : watchdog.due);
    const ms = Math.max(0, until - time.now);
    sysTick.state.wrapsAt += ms;
    if (holdsWatchdog) watchdog.state.expiresAt += ms;
    time.waitUntil(Math.max(until, time.now));
    chip.settle();
    return Stop.Deadline;
  }

  private serveEvents(): void {
    const { chip } = this;
    if (chip.serveRequests()) return;
    this.afterStop();
    if (chip.time.now >= chip.watchdog.due) chip.reset("watchdog");
  }

  private serveStop(stop: Stop): void {
    const { cpu, debug, exceptions } = this.chip;
    if (stop === Stop.Deadline || stop === Stop.Breakpoint) return;
    if (stop === Stop.Halted) throw new Violation("WFI: a sleeping chip can refuse the probe");
    if (stop === Stop.StackOverflow) return this.chip.memory.checkStack(cpu.stopDetail);
    if (stop === Stop.BadAccess) {
      return this.fault(SCB.CFSR_PRECISERR, unknownAddress(cpu.stopDetail).message);
    }
    if (stop === Stop.Unaligned) {
      return this.fault(
        SCB.CFSR_UNALIGNED,
        `CPU fault: several words are moved at the unaligned address ${hex(cpu.stopDetail)}`,
      );
    }
    switch (cpu.stopDetail) {
      case CpuException.Return:
      case CpuException.FetchAbort:
        if (exceptions.isReturn(cpu.get(Register.Pc))) return exceptions.leave();
        return this.fault(SCB.CFSR_IACCVIOL, "CPU fault: a jump to where no code can be");
      case CpuException.Undefined:
        return cpu.get(Register.Xpsr) & XPSR_THUMB
          ? this.fault(SCB.CFSR_UNDEFINSTR, "CPU fault: an undefined instruction")
          : this.fault(SCB.CFSR_INVSTATE, EVEN_ADDRESS);
      case CpuException.Bkpt: {
        if (debug.isEnabled) return debug.halt(SCB.DFSR_BKPT);
        const message = "CPU fault: BKPT with no debugger";
        // A debugger that lets go of its loader before the last reset does no harm.
        return debug.state.runsLoader ? this.chip.lockUp(message) : this.fault(0, message);
      }
      default:
        throw new Violation(`The CPU exception ${CpuException[cpu.stopDetail]} is not modelled`);
    }
  }

  private fault(cause: number, message: string): void {
    if (!this.chip.options.handleFaults) throw new Violation(message);
    this.chip.exceptions.fault(cause);
  }

  private offerTick(): void {
    const { cpu, debug, exceptions, sysTick } = this.chip;
    const isWaiting =
      sysTick.state.isPending &&
      exceptions.state.active === Exception.None &&
      !debug.masksInterrupts;
    const isMasked = isWaiting && cpu.get(Register.Primask) !== 0;
    cpu.stopWhenUnmasked = isMasked;
    if (!isWaiting || isMasked) return;
    sysTick.state.isPending = false;
    if (this.beforeTick()) exceptions.enter(Exception.SysTick);
  }
}
