import { Report } from "../../contract.ts";
import type { TetrisApp } from "../app.ts";
import { playEffects } from "./effects.ts";
import { sound } from "./synth.ts";
import { TUNE } from "./tune.ts";

const FIRST_BPM = 126;
const BPM_PER_LEVEL = 4;
const TOP_BPM = 180;
/** Notes are handed to the audio clock this early, so that a late frame does not delay them. */
const LOOK_AHEAD_SECONDS = 0.12;

/** Turns the cart's reports into sound, and plays the tune while the game runs. */
export class Jukebox {
  private context?: AudioContext;
  private quaver = 0;
  private nextQuaverAt = 0;

  constructor(private readonly app: TetrisApp) {
    // Browsers allow sound only after the player has done something.
    for (const gesture of ["keydown", "pointerup", "gamepadconnected"]) {
      addEventListener(gesture, () => void (this.context ??= new AudioContext()).resume());
    }
  }

  frame(reports: number): void {
    const { options, phase, cart } = this.app;
    if (reports & Report.NewGame) this.quaver = 0;
    if (this.context?.state !== "running") return;
    if (options.switches.sound) playEffects(this.context, reports);
    if (options.switches.music && phase === "playing") {
      this.playTune(this.context, cart.exports.level());
    }
  }

  private playTune(context: AudioContext, level: number): void {
    const seconds = 30 / Math.min(FIRST_BPM + (level - 1) * BPM_PER_LEVEL, TOP_BPM);
    this.nextQuaverAt = Math.max(this.nextQuaverAt, context.currentTime);
    while (this.nextQuaverAt < context.currentTime + LOOK_AHEAD_SECONDS) {
      for (const note of TUNE[this.quaver]) {
        sound(context, { ...note, seconds: note.quavers * seconds }, this.nextQuaverAt);
      }
      this.quaver = (this.quaver + 1) % TUNE.length;
      this.nextQuaverAt += seconds;
    }
  }
}
