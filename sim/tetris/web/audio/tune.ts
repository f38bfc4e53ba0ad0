// "Five by Five", written for this game: 24 bars in D minor.
import type { Tone } from "./synth.ts";

// A bar is its two bass notes, then eight quavers of melody: `-` holds a note and `.` rests.
const VERSE = `
  D3  A2  | D5  -   A4  D5  F5  -   E5  D5
  Bb2 F3  | F5  -   -   D5  Bb4 -   D5  F5
  F3  C3  | A5  -   G5  F5  C5  -   F5  A5
  C3  G2  | G5  -   -   E5  C5  -   .   .
  D3  A2  | D5  -   A4  D5  F5  -   G5  A5
  Bb2 F3  | Bb5 -   A5  F5  D5  -   F5  D5
  A2  E3  | E5  -   C#5 E5  A5  -   G5  E5
  D3  A2  | D5  -   -   -   .   .   .   .`;
const BRIDGE = `
  G2  D3  | .   G4  Bb4 D5  G5  -   -   F5
  D3  A2  | F5  -   D5  -   A4  -   -   .
  Bb2 F3  | .   Bb4 D5  F5  Bb5 -   -   A5
  F3  C3  | A5  -   F5  -   C5  -   -   .
  G2  D3  | D5  G5  .   D5  G5  .   A5  Bb5
  D3  A2  | A5  F5  .   D5  F5  .   E5  D5
  Bb2 G2  | D5  -   F5  -   G5  -   Bb5 -
  A2  E3  | A5  -   -   -   E5  -   C#5 -`;

/** A tone whose length is in quavers, as the tempo varies. */
export type Note = Omit<Tone, "seconds"> & { quavers: number };

function readBar(bar: string): Note[][] {
  const [bass, melody] = bar.split("|").map((part) => part.trim().split(/ +/));
  return melody.map((note, at) => {
    const notes: Note[] = [];
    if (at % 2 === 0) {
      notes.push({ wave: "triangle", note: bass[(at / 2) % 2], quavers: 1.4, volume: 0.09 });
    }
    if (note !== "-" && note !== ".") {
      let quavers = 1;
      while (melody[at + quavers] === "-") quavers++;
      notes.push({ wave: "square", note, quavers, volume: 0.018 });
    }
    return notes;
  });
}

/** The notes that begin on each quaver. */
export const TUNE: readonly Note[][] = `${VERSE}${VERSE}${BRIDGE}`
  .trim()
  .split("\n")
  .flatMap(readBar);
