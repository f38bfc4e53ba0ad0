/** One without `read` or `write` refuses that access. */
export interface Register {
  read?(): number;
  write?(value: number): void;
  /** The bits that may be written as 1; all of them by default. */
  modelled?: number;
  /** Writing it again only supersedes the last write, so a loop that does so may count as idle. */
  repeatable?: boolean;
}

/** Anything with state. The state is plain data, so a snapshot is a clone of it. */
export interface Part {
  state: unknown;
}

/** It is given what it needs of the chip, and tells the rest through callbacks. */
export abstract class Peripheral<State> implements Part {
  abstract readonly name: string;
  abstract readonly base: number;
  abstract readonly offsets: Readonly<Record<string, number>>;
  abstract readonly registers: Readonly<Partial<Record<string, Register>>>;
  /** Its enable bit in RCC, if it has one. */
  readonly clock?: readonly [register: "ahbenr" | "apb2enr", bit: number];
  /** Whether its registers also take accesses narrower than a word. */
  readonly takesHalfWords: boolean = false;
  state: State = this.afterReset();

  abstract afterReset(): State;
}
