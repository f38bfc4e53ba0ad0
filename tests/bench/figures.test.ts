// The benchmark counts emulated cycles, so its figures do not depend on this machine's speed.
import { expect, test } from "vitest";
import { type Figures, figuresOf, readBaseline } from "../../bench/baseline.ts";
import { goalsOf, type Table, withTable } from "../../bench/table.ts";
import { boardTable } from "../../bench/board.ts";
import { engineTable, PORT_AND_STOCK } from "../../bench/engines/tables.ts";
import { latencyTables, measureLatencies } from "../../bench/latency/tables.ts";
import { IS_FULL, strideOf } from "../support/sweep.ts";

const TOLERANCE = 1.03;
const SWEEP_STRIDE = strideOf(53);

/** A goal may be missed only if the baseline misses it too. */
function regressions(baseline: Figures, table: Table) {
  return table.rows.flatMap((row) => {
    const { label, values, decimals = 0 } = row;
    const recorded = baseline[label];
    if (!recorded) return [`${label}: not in the baseline`];
    return values.flatMap((value, column) => {
      const [was, goal, name] = [recorded[column], goalsOf(row)[column], table.columns[column]];
      if (value > goal && was <= goal) return [`${label}, ${name}: over ${goal}`];
      const isWorse = Number(value.toFixed(decimals)) > was * TOLERANCE;
      return isWorse ? [`${label}, ${name}: ${value}, was ${was}`] : [];
    });
  });
}

test.each([
  ["latency", () => latencyTables(measureLatencies("", SWEEP_STRIDE))[0]],
  ["board", boardTable],
  ["engine", () => engineTable(IS_FULL ? PORT_AND_STOCK : ["The port"])],
])("the %s figures are no worse than the baseline", async (_, measure) => {
  const table = await measure();
  expect(
    regressions(readBaseline()[table.name], table),
    "if this is meant: npm run bench -- --update",
  ).toEqual([]);
});

test("a paragraph after a table stays one, however often the table is written", () => {
  const rows = [{ label: "Bytes", values: [1] }];
  const table: Table = { name: "demo", heading: "Demo", columns: ["A"], rows };
  const once = withTable("<!-- demo -->\nA remark.\n", table);
  expect(once).toMatch(/^<!-- demo -->\n\n(\|.*\|\n){3}\nA remark.\n$/);
  expect(withTable(once, table)).toBe(once);
  expect(() => withTable("A remark.\n", table)).toThrow(/no <!-- demo -->/);
});

test("a figure that is worse, over its goal or unrecorded is noticed", () => {
  const table = (label: string, ...values: number[]): Table => ({
    name: "demo",
    heading: "Demo",
    columns: ["A", "B"],
    rows: [{ label, values, goal: 1020 }],
  });
  const baseline = figuresOf(table("Bytes", 1000.4, 0));
  const page = withTable("<!-- demo -->\n\n", table("Bytes", 1000, 0));
  expect(regressions(baseline, table("Bytes", 1020, 0))).toEqual([]);
  expect(regressions(baseline, table("Bytes", 1021, 0))).toEqual(["Bytes, A: over 1020"]);
  expect(regressions(baseline, table("Bytes", 900, 1))).toEqual(["Bytes, B: 1, was 0"]);
  expect(regressions(baseline, table("Steps", 0, 0))).toEqual(["Steps: not in the baseline"]);
  expect(page).not.toContain("missed");
  expect(withTable(page, table("Bytes", 1021, 0))).toContain("1,020, **missed**");
});
