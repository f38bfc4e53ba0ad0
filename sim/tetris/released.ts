// The names that saves know by their numbers, in the order of those. They are permanent.

export const RELEASED_MODES: readonly string[] =
  "Classic Marathon Sprint Ultra Arcade Five Dig Practice Demo Versus Link".split(" ");

export const RELEASED_SETTINGS: readonly string[] = `RepeatDelay RepeatRate LongPress Ghost Stats
  ExtraButtons Patterns SoftDrop ClearDelay Previews Countdown DropGuard Log Hint`.split(/\s+/);

export const RELEASED_PIECES: readonly string[] = ["None", ..."IOTSZJLX"];
