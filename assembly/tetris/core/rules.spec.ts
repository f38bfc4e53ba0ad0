import { emptyGame } from "../../../tests/support/assembly/position";
import { Mode } from "../declared/modes";
import { rules } from "./rules";

const LEVELS = 40;
const CURVE = [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3];

function expectGravity(mode: Mode, msAt: (level: i32) => i32): void {
  emptyGame(mode);
  for (let level = 1; level <= LEVELS; level++) {
    expect(rules.gravity.entry(level)).toBe(msAt(level), `level ${level}`);
  }
}

function curve(level: i32): i32 {
  return level <= CURVE.length ? CURVE[level - 1] : 1;
}

describe("gravity", () => {
  it("Classic", () => expectGravity(Mode.Classic, () => 700));
  it("Marathon", () => expectGravity(Mode.Marathon, curve));
  it("Sprint", () => expectGravity(Mode.Sprint, curve));
  it("Ultra", () => expectGravity(Mode.Ultra, curve));
  it("Arcade", () => expectGravity(Mode.Arcade, (level) => max(80, 800 - 70 * (level - 1))));
  it("Five", () => expectGravity(Mode.Five, () => 700));
});
