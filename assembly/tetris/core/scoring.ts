// Points, rows and the level. The points for each number of rows are in declared/modes.ts.
import { Report } from "rdc-tetris/console";
import { Rule } from "../declared/modes";
import { withBonuses } from "../parts/bonuses";
import { announceRows } from "../parts/callouts";
import { report } from "../report";
import { addScore, game, MAX_LINES } from "./game";
import { rules } from "./rules";

/** Pays for the piece that has just locked. Its full rows are still on the board. */
export function payForLock(): void {
  const rows = popcnt(game.fullRows);
  let points = 0;
  if (rows) {
    points = rules.points.entry(rows);
    announceRows(rows);
  }
  if (rules.has(Rule.Bonuses)) points = withBonuses(points, rows);
  addScore(points * game.level);

  const levelBefore = game.level;
  game.lines = min(game.lines + rows, MAX_LINES);
  updateLevel();
  if (game.level > levelBefore) report(Report.LevelUp);
}

export function updateLevel(): void {
  game.level = min(game.startingLevel, rules.levels);
  if (rules.has(Rule.Levels)) game.level += game.lines / 10;
  game.fallEveryMs = rules.gravity.entry(game.level);
}
