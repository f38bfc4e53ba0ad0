// The benchmark counts emulated cycles, so its figures do not depend on this machine's speed.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  PERFORMANCE_PAGE,
  recordedValues,
  type Table,
  withTable,
} from "../../tools/bench/table.ts";
import { boardTable, engineTable } from "../../tools/bench/tables.ts";

const TOLERANCE = 1.03;

function regressions(page: string, table: Table) {
  return table.rows.flatMap(({ label, values, goal, decimals = 0 }) => {
    const recorded = recordedValues(page, table, label);
    if (!recorded) return [`${label}: not in the page`];
    const worse = values.flatMap((value, column) =>
      Number(value.toFixed(decimals)) <= recorded[column] * TOLERANCE
        ? []
        : [`${label}, ${table.columns[column]}: ${value}, was ${recorded[column]}`],
    );
    return goal === undefined || values[0] <= goal ? worse : [...worse, `${label}: over ${goal}`];
  });
}

test.each([
  ["board", boardTable],
  ["engine", engineTable],
])(
  "the %s figures meet their goals, and are no worse than the performance page says",
  (_, measure) => {
    const page = readFileSync(PERFORMANCE_PAGE, "utf8");
    expect(regressions(page, measure()), "if this is meant: npm run bench -- --update").toEqual([]);
  },
);

test("a figure that is worse, over its goal or unrecorded is noticed", () => {
  const table = (label: string, ...values: number[]): Table => ({
    name: "demo",
    heading: "Demo",
    columns: ["A", "B"],
    rows: [{ label, values, goal: 1020 }],
  });
  const page = withTable("<!-- demo -->\n\n", table("Bytes", 1000, 0));
  expect(regressions(page, table("Bytes", 1020, 0))).toEqual([]);
  expect(regressions(page, table("Bytes", 1021, 0))).toEqual(["Bytes: over 1020"]);
  expect(regressions(page, table("Bytes", 900, 1))).toEqual(["Bytes, B: 1, was 0"]);
  expect(regressions(page, table("Steps", 0, 0))).toEqual(["Steps: not in the page"]);
});
