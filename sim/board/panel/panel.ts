import type { Panel as Description } from "../../../boards/board.ts";
import type { Picture } from "../../console/picture.ts";
import type { Random } from "../../console/random.ts";
import type { Level } from "../chip/gpio.ts";
import type { Part } from "../chip/peripheral.ts";
import { Violation } from "../violation.ts";
import {
  Command,
  type Controller,
  controllerAfterReset,
  takeCommand,
  takeData,
} from "./controller.ts";
import {
  colourOnGlass,
  fromThreeBytes,
  hasUnwrittenOnGlass,
  MADCTL,
  render,
  swapRedAndBlue,
  UNWRITTEN,
  WHITE,
} from "./display-ram.ts";
import { PANEL_MODELS, type PanelModel } from "./models.ts";

const RESET_PULSE_MS = 0.01;
const SETTLE_MS = 120;
/** Without the backlight's load, the battery's regulator switches off after this long. */
const MAX_DARK_MS = 32_000;

export type PanelPins = Partial<
  Record<"reset" | "dataCommand" | "chipSelect" | "backlight", Level>
>;

interface State {
  ram: Uint32Array;
  controller: Controller;
  pins: PanelPins;
  resetFellAt: number;
  darkSince: number;
  /** What the panel is recovering from, and when that began. It needs a reset before anything. */
  wait?: { after: string; since: number };
  bytes: number;
  lastPixelAt: number;
  hasShownNoise: boolean;
}

/** The display module as its pins see it: their rules and waits, and the light that comes out. */
export class Panel implements Part {
  readonly model: PanelModel;
  state: State;

  constructor(private readonly glass: Description) {
    this.model = PANEL_MODELS[glass.controller];
    this.state = {
      ram: new Uint32Array(this.model.ramWidth * this.model.ramHeight),
      controller: controllerAfterReset(this.model),
      pins: {},
      resetFellAt: 0,
      darkSince: 0,
      bytes: 0,
      lastPixelAt: 0,
      hasShownNoise: false,
    };
  }

  powerOn(random: Random, now: number): void {
    const { state } = this;
    state.ram = state.ram.map(() => UNWRITTEN | (random.next() & WHITE));
    state.controller = controllerAfterReset(this.model);
    state.pins = {};
    state.wait = undefined;
    state.darkSince = now;
  }

  get isShowing(): boolean {
    const { controller, pins } = this.state;
    return controller.isAwake && controller.isOn && pins.backlight === "high";
  }

  setPins(pins: PanelPins, now: number, isMidByte: boolean): void {
    const { state } = this;
    const old = state.pins;
    if (isMidByte && pins.dataCommand !== old.dataCommand)
      throw new Violation("D/C changes mid-byte");
    if (isMidByte && pins.chipSelect !== old.chipSelect) throw new Violation("CS changes mid-byte");
    if (pins.reset === "low" && old.reset !== "low") {
      state.resetFellAt = now;
      state.controller = controllerAfterReset(this.model);
    } else if (pins.reset !== "low" && old.reset === "low") {
      const isLongEnough = now - state.resetFellAt >= RESET_PULSE_MS;
      state.wait = isLongEnough ? { after: "its reset", since: now } : undefined;
    }
    state.pins = pins;
    if (pins.backlight === old.backlight) return;
    if (old.backlight === "high") state.darkSince = now;
    this.lookForNoise();
  }

  checkBacklight(now: number): void {
    if (this.state.pins.backlight !== "high" && now - this.state.darkSince > MAX_DARK_MS) {
      throw new Violation("The backlight is off for so long that the battery chip cuts the power");
    }
  }

  /** A byte that is on the wire from `start` to `end`. */
  receive(byte: number, start: number, end: number): void {
    const { state, model } = this;
    this.checkListening(start);
    state.bytes++;
    if (state.pins.dataCommand === "high") {
      if (takeData(model, state.controller, state.ram, byte)) state.lastPixelAt = end;
      return;
    }
    takeCommand(model, state.controller, byte);
    if (byte === Command.SleepOut) state.wait = { after: "Sleep Out", since: end };
    if (byte === Command.SleepOut || byte === Command.DisplayOn) this.lookForNoise();
  }

  /** Black without the backlight, and white while the controller is not driving the glass. */
  picture(): Picture {
    return render(this.model, this.glass, this.shown());
  }

  /** Puts colours into the RAM under the glass, as if they had been sent. */
  fill(colourAt: (x: number, y: number) => number): void {
    const { glass, model, state } = this;
    for (let y = 0; y < glass.height; y++) {
      const start = (model.top + y) * model.ramWidth + model.left;
      for (let x = 0; x < glass.width; x++) state.ram[start + x] = fromThreeBytes(colourAt(x, y));
    }
  }

  /** One pixel of the picture, as 0xRRGGBB. */
  colourAt(x: number, y: number): number {
    return colourOnGlass(this.model, x, y, this.shown());
  }

  /** Gives the pixel that the glass shows for each index of the RAM. */
  private shown(): (index: number) => number {
    const { controller, pins, ram } = this.state;
    if (!this.isShowing) return () => (pins.backlight === "high" ? WHITE : 0);
    const flipped = controller.isInverting === this.model.isInverted ? 0 : WHITE;
    return (index) =>
      (controller.madctl & MADCTL.BGR ? swapRedAndBlue(ram[index]) : ram[index]) ^ flipped;
  }

  private checkListening(at: number): void {
    const { pins, wait } = this.state;
    if (pins.chipSelect !== "low") throw new Violation("A byte is sent while CS is high");
    if (pins.reset === "low")
      throw new Violation("A byte is sent while the panel is held in reset");
    if (!wait) throw new Violation("The panel has had no reset pulse of 10 us or more");
    if (at - wait.since < SETTLE_MS) {
      const waited = (at - wait.since).toFixed(3);
      throw new Violation(`The panel needs ${SETTLE_MS} ms after ${wait.after}, but got ${waited}`);
    }
  }

  private lookForNoise(): void {
    const { state } = this;
    state.hasShownNoise ||=
      this.isShowing && hasUnwrittenOnGlass(state.ram, this.model, this.glass);
  }
}
