import { emptyGame, letterOf } from "../../../tests/support/assembly/position";
import { Mode } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { game } from "./game";
import { deal, fillQueue, queue } from "./queue";
import { prepareGame } from "./transitions";

function dealt(count: i32): string {
  let letters = "";
  for (let index = 0; index < count; index++) letters += letterOf(deal());
  return letters;
}

function sorted(letters: string): string {
  return letters.split("").sort().join("");
}

function seeded(mode: Mode, seed: i32): void {
  game.nextSeed = seed;
  emptyGame(mode);
}

describe("the bag", () => {
  it("deals all seven before any comes again, in every mode but Five", () => {
    for (let mode = <i32>Mode.Classic; mode < Mode.Five; mode++) {
      seeded(mode, mode);
      for (let bag = 0; bag < 50; bag++) expect(sorted(dealt(7))).toBe("IJLOSTZ");
    }
  });

  it("is fresh in every new game", () => {
    for (let left = 0; left < 14; left++) {
      dealt(left);
      emptyGame(Mode.Classic);
      expect(sorted(dealt(7))).toBe("IJLOSTZ");
    }
  });

  it("puts each piece in each position about equally often", () => {
    const counts = new Array<i32>(7 * 7);
    seeded(Mode.Classic, 1);
    for (let index = 0; index < 7 * 7000; index++) counts[(index % 7) * 7 + deal() - Piece.I]++;
    // Five standard deviations.
    for (let index = 0; index < counts.length; index++) {
      expect(abs(counts[index] - 1000)).toBeLessThan(150);
    }
  });

  it("depends on the seed alone, and on every seed differently", () => {
    const games = new Set<string>();
    for (let seed = 0; seed < 100; seed++) {
      seeded(Mode.Classic, seed);
      const first = dealt(21);
      seeded(Mode.Classic, seed);
      expect(dealt(21)).toBe(first);
      games.add(first);
    }
    expect(games.size).toBe(100);
  });

  it("follows a script's pieces, whole", () => {
    prepareGame(Mode.Marathon, 1);
    for (let index = 0; index < 3; index++) queue[index] = Piece.O;
    fillQueue();
    expect(dealt(3)).toBe("OOO");
    expect(sorted(dealt(7))).toBe("IJLOSTZ");
  });
});

describe("Five", () => {
  it("deals I, O, T, S and L, each equally likely whatever came before", () => {
    const pairs = new Array<i32>(5 * 5);
    seeded(Mode.Five, 1);
    for (let index = 0; index < 25_000; index++) {
      const first = "IOTSL".indexOf(dealt(1));
      const second = "IOTSL".indexOf(dealt(1));
      if (first < 0 || second < 0) throw new Error("dealt a Z or a J");
      pairs[first * 5 + second]++;
    }
    for (let index = 0; index < pairs.length; index++) {
      expect(abs(pairs[index] - 1000)).toBeLessThan(155);
    }
  });
});
