// How fast a Sprint went, row by row.
import type { Cart } from "../tetris-host.ts";
import { Playback } from "../../console/playback.ts";
import type { Replay } from "../../console/script/replay.ts";
import type { Format } from "../../web/storage/stored-value.ts";

/** A point for the start and for each clear. */
export type Pace = [playedMs: number, rows: number][];

export const PACE_FORMAT: Format<Pace> = {
  name: "pace",
  description: "pace of the best Sprint",
  encode: (pace) => pace,
  decode(data) {
    const isPoint = (point: number[]): boolean =>
      point.length === 2 && point.every((figure) => Number.isInteger(figure) && figure >= 0);
    const pace = data as Pace;
    return pace.length > 0 && pace.every(isPoint) ? pace : undefined;
  },
};

export function timeOf(pace: Pace): number {
  return pace.at(-1)![0];
}

/** A restored game's pace begins where it was restored. The cart loses its state. */
export function paceOf(replay: Replay, cart: Cart): Pace {
  const { playedMs, lines } = cart.exports;
  const playback = new Playback(cart, replay);
  const pace: Pace = [[playedMs(), lines()]];
  while (playback.step < replay.end) {
    playback.runTo(playback.step + 1);
    if (lines() > pace.at(-1)![1]) pace.push([playedMs(), lines()]);
  }
  return playedMs() > timeOf(pace) ? [...pace, [playedMs(), lines()]] : pace;
}
