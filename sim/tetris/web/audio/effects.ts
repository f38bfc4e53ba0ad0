import { GameReport, Report } from "../../contract.ts";
import { sound, type Tone } from "./synth.ts";

interface Effect {
  event: Report | GameReport;
  /** Events that say the same thing better, and leave this one silent. */
  unless?: number;
  /** One after another. */
  tones: Tone[];
}

function run(wave: OscillatorType, notes: string, seconds: number, volume: number): Tone[] {
  return notes.split(" ").map((note) => ({ wave, note, seconds, volume }));
}

function slide(note: string, to: string, seconds: number, volume: number): Tone[] {
  return [{ wave: "triangle", note, to, seconds, volume }];
}

const { Move, Turn, HardDrop, Lock, Clear, Feat, LevelUp, Hold, GameOver, Win, MenuKey } = Report;

const EFFECTS: readonly Effect[] = [
  { event: Move, unless: Turn, tones: run("square", "A3", 0.025, 0.03) },
  { event: Turn, tones: slide("D5", "A5", 0.05, 0.1) },
  { event: Hold, tones: run("triangle", "A4 D5", 0.05, 0.14) },
  { event: HardDrop, tones: slide("A3", "A1", 0.13, 0.3) },
  { event: Lock, unless: HardDrop, tones: slide("D3", "D2", 0.07, 0.22) },
  { event: Clear, unless: Feat | GameOver, tones: run("square", "D5 F5 A5 D6", 0.05, 0.05) },
  { event: Feat, unless: GameOver, tones: run("square", "D5 A5 D6 F5 C6 F6 A6", 0.055, 0.06) },
  { event: LevelUp, unless: GameOver, tones: run("triangle", "F5 A5 C6 F6 C6 F6", 0.09, 0.14) },
  { event: GameOver, unless: Win, tones: run("square", "A4 G4 F4 E4 D4 A3 D3", 0.14, 0.05) },
  { event: Win, tones: run("square", "D5 F#5 A5 D6 A5 D6 F#6", 0.11, 0.06) },
  { event: Report.Pause, unless: MenuKey, tones: run("triangle", "A5 D5", 0.07, 0.1) },
  { event: Report.Resume, tones: run("triangle", "D5 A5", 0.07, 0.1) },
  { event: GameReport.Tick, tones: run("square", "A4", 0.09, 0.05) },
  { event: GameReport.Fault, tones: run("square", "Eb3 D3", 0.07, 0.05) },
  { event: MenuKey, tones: run("square", "D5", 0.03, 0.03) },
];

export function playEffects(context: BaseAudioContext, reports: number): void {
  for (const { event, unless = 0, tones } of EFFECTS) {
    if (!(reports & event) || reports & unless) continue;
    tones.forEach((tone, index) =>
      sound(context, tone, context.currentTime + index * tone.seconds),
    );
  }
}
