// What a host calls in a cart, and what AssemblyScript itself calls in a host.
// docs/cart-interface.md says when. An export marked `?` may be left out.

export interface Exports {
  /** Runs one millisecond with these Input bits down, and gives Report bits. */
  step(inputs: i32): i32;
  /** Paints all that changed. */
  draw(): void;
  /** Paints the most urgent part of what changed, and says whether more is left. */
  drawSlice?(): bool;

  /** Powers up from the block, and gives Report bits. `held` is the Input bits that are down. */
  start?(seed: i32, held: i32): i32;
  /** Where the bytes lie that `start` reads and `save` writes. */
  block?(): usize;
  /** The block's size: a constant multiple of 4, at most MAX_BLOCK_BYTES. */
  blockBytes?(): i32;
  /** Writes the block, as a BlockKind, and changes nothing else. */
  save?(kind: i32): void;
  /** Writes a part of a Stored block, and says whether more is left. Steps may come between. */
  saveSlice?(): bool;
  score?(): i32;
  /** While this is true, a save that needs 40 ms to erase flash waits. It changes nothing. */
  isSteering?(): bool;

  /** A stick has moved. Right and up are positive, up to STICK_RANGE; the dead band is 0. */
  sticks?(x1: i32, y1: i32, x2: i32, y2: i32): void;
  /** A byte has arrived. False means that it changed nothing, and need not be logged. */
  receive?(byte: i32): bool | void;
  /** The next byte to send, or -1. A replay need not call it. */
  transmit?(): i32;
  /** Without this export the log is on, unless the cart exports `transmit`. */
  wantsLog?(): bool;
}

/** The module `env`. A string is the address of its UTF-16, with its size in the word before. */
export interface Env {
  "console.log"(text: usize): void;
  /** A `throw` or a failed `assert`. The message may be 0. It does not return. */
  abort(message: usize, file: usize, line: i32, column: i32): void;
  /** The size of the cart's memory, which is where its heap ends. */
  memoryBytes(): usize;
  /** The seed that `start` gets, which top-level statements need earlier for `Math.random`. */
  powerUpSeed(): i32;
}

/** Wasm gives a truth value to a host as 0 or 1. */
type bool = number;
