import { emptyGame } from "../../../tests/support/assembly/position";
import { RECORDS_PER_MODE } from "../contract";
import { Ending, game } from "../core/game";
import { endGame } from "../core/transitions";
import { Mode } from "../declared/modes";
import { RECORD_COUNT, recordOf, records } from "./records";

/** Ends a game and gives its rank. */
function finish(mode: Mode, ending: Ending, score: i32, playedMs: i32 = 1): i32 {
  emptyGame(mode);
  game.score = score;
  game.playedMs = playedMs;
  endGame(ending);
  return game.rank;
}

function listOf(mode: Mode): string {
  const list: i32[] = [];
  for (let position = 0; position < RECORDS_PER_MODE; position++) {
    list.push(recordOf(mode, position));
  }
  return list.join(" ");
}

describe("records", () => {
  beforeEach(() => records.clear(0, RECORD_COUNT));

  it("are the best five scores, the highest first", () => {
    const scores = [300, 100, 500, 400, 200, 50, 450];
    const ranks = [1, 2, 1, 2, 4, 0, 2];
    for (let index = 0; index < scores.length; index++) {
      expect(finish(Mode.Classic, Ending.Lost, scores[index])).toBe(ranks[index]);
    }
    expect(listOf(Mode.Classic)).toBe("500 450 400 300 200");
  });

  it("rank a tie below the older result, and keep both", () => {
    finish(Mode.Five, Ending.Lost, 10);
    finish(Mode.Five, Ending.Lost, 10);
    expect(finish(Mode.Five, Ending.Lost, 10)).toBe(3);
    finish(Mode.Five, Ending.Lost, 20);
    expect(listOf(Mode.Five)).toBe("20 10 10 10 0");
  });

  it("leave out a game without points", () => {
    expect(finish(Mode.Arcade, Ending.Lost, 0)).toBe(0);
  });

  it("of Sprint are the times of won games, the shortest first", () => {
    finish(Mode.Sprint, Ending.Won, 1, 90_000);
    expect(finish(Mode.Sprint, Ending.Won, 2, 95_000)).toBe(2);
    expect(finish(Mode.Sprint, Ending.Won, 3, 80_000)).toBe(1);
    expect(finish(Mode.Sprint, Ending.Lost, 4, 5_000)).toBe(0);
    expect(listOf(Mode.Sprint)).toBe("80000 90000 95000 0 0");
  });

  it("are kept apart by mode", () => {
    for (let times = 0; times < 6; times++) finish(Mode.Ultra, Ending.Won, 7 + times);
    expect(listOf(Mode.Ultra)).toBe("12 11 10 9 8");
    expect(listOf(Mode.Sprint)).toBe("0 0 0 0 0");
    expect(listOf(Mode.Arcade)).toBe("0 0 0 0 0");
  });
});
