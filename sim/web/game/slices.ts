// Playing far into a replay without freezing the page.
import type { Playback } from "../../console/playback.ts";

const SLICE_MS = 15;

/** Calls `runTo` with ever later steps, until `lastStep` or for about the time of a frame. */
export function runSlice(
  playback: Playback,
  lastStep: number,
  runTo: (step: number) => void,
): void {
  // A cart that cannot repaint draws as it goes, which takes far longer than stepping.
  const stride = playback.cart.canRepaint ? 100_000 : 100;
  const deadline = Date.now() + SLICE_MS;
  do runTo(Math.min(playback.step + stride, lastStep));
  while (playback.step < lastStep && Date.now() < deadline);
}

/** Plays to the end, for as long as `goesOn` says so. It is told how much is done. */
export async function playThrough(
  playback: Playback,
  goesOn: (fraction: number) => boolean,
): Promise<void> {
  const { end } = playback.replay;
  for (;;) {
    runSlice(playback, end, (step) => playback.runTo(step));
    if (playback.step === end) return;
    await new Promise((resolve) => setTimeout(resolve));
    if (!goesOn(playback.step / end)) return;
  }
}
