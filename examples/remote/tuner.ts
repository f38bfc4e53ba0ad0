// The lower half of the screen tunes a PID controller. It sends three gains to the robot, and plots
// what the robot measures. Buttons 2 and 3 choose a gain, and buttons 6 and 7 change it.
// robot.txt plays the robot's part, so you can see the plot without one.
import { box, Buttons, Colour, every, fill, Font, Input, line } from "rdc-tetris/console";
import { stored, text } from "rdc-tetris/console";
import { FrameReader, Kind, sendFrame } from "./frame";

const NAMES = ["Kp", "Ki", "Kd"];
const GAIN_STEP: f32 = 0.05;
const MAX_GAIN: f32 = 9.95;
/** The gains go out in turn, again and again, so a robot that restarts gets them back. */
const GAIN_MS = 100;

/** The plot shows measurements from minus this to this. */
const RANGE: f32 = 100;
const LEFT = 8;
const WIDTH = 112;
const MIDDLE = 134;
const REACH = 20;

@stored
class Saved {
  static gains: StaticArray<f32> = [1.5, 0.1, 0.05];
}

const frames = new FrameReader();
/** The y of each column. New measurements sweep from left to right, as on an oscilloscope. */
const plot = new StaticArray<i32>(WIDTH);
let newest: f32 = 0;
let measured = 0;
let plotted = 0;
let chosen = 0;
let nextToSend = 0;
let haveGainsChanged = true;

export function hear(byte: i32): void {
  if (!frames.take(byte) || frames.kind != Kind.Measurement) return;
  newest = min(max(frames.value, -99999), 99999);
  const share = min<f32>(max<f32>(newest / RANGE, -1), 1);
  plot[measured++ % WIDTH] = MIDDLE - i32(share * f32(REACH));
}

/** True if there is something new to paint. */
export function stepPanel(): bool {
  if (Buttons.pressed & Input.Button2) chosen = max(chosen - 1, 0);
  if (Buttons.pressed & Input.Button3) chosen = min(chosen + 1, NAMES.length - 1);
  if (Buttons.pressed & Input.Button6) changeGain(-1);
  if (Buttons.pressed & Input.Button7) changeGain(1);
  if (Buttons.pressed) haveGainsChanged = true;
  if (every(GAIN_MS)) {
    sendFrame(Kind.Kp + nextToSend, Saved.gains[nextToSend]);
    nextToSend = (nextToSend + 1) % NAMES.length;
  }
  return haveGainsChanged || plotted < measured;
}

/** By whole steps, so that rounding errors do not add up. */
function changeGain(by: f32): void {
  const steps = Mathf.round(Saved.gains[chosen] / GAIN_STEP) + by;
  Saved.gains[chosen] = min<f32>(max<f32>(steps * GAIN_STEP, 0), MAX_GAIN);
}

function label(x: i32, y: i32, words: string, ink: Colour): void {
  text(x, y, words, ink, Colour.Background, Font.Small);
}

export function drawPanel(): void {
  if (haveGainsChanged) {
    for (let gain = 0; gain < NAMES.length; gain++) {
      const ink = gain == chosen ? Colour.Yellow : Colour.Dim;
      label(LEFT + 42 * gain, 94, `${NAMES[gain]} ${Saved.gains[gain].toFixed(2)}`, ink);
    }
    box(LEFT - 1, MIDDLE - REACH - 1, WIDTH + 2, 2 * REACH + 3, Colour.Frame);
    haveGainsChanged = false;
  }
  if (plotted < measured) label(LEFT, 104, newest.toFixed(1).padStart(8), Colour.Green);
  // Only the new columns are painted, which is far quicker than the whole plot.
  for (plotted = max(plotted, measured - WIDTH); plotted < measured; plotted++) {
    const column = plotted % WIDTH;
    const x = LEFT + column;
    fill(x, MIDDLE - REACH, 1, 2 * REACH + 1, Colour.Panel);
    line(x, plot[max(column - 1, 0)], x, plot[column], Colour.Green);
  }
}
