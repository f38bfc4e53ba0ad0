// baseline.json has the figures that the tests hold the project to, by table and by row.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { ROOT } from "../compiler/paths.ts";
import type { Table } from "./table.ts";

const FILE = join(ROOT, "bench", "baseline.json");

export type Figures = Record<string, number[]>;

export const readBaseline = (): Record<string, Figures> => JSON.parse(readFileSync(FILE, "utf8"));

/** Rounded as the page shows them. */
export function figuresOf({ rows }: Table): Figures {
  return Object.fromEntries(
    rows.map(({ label, values, decimals }) => [label, values.map((one) => +one.toFixed(decimals))]),
  );
}

/** A table that the baseline does not name is left out. */
export async function updateBaseline(table: Table): Promise<void> {
  const baseline = readBaseline();
  if (!(table.name in baseline)) return;
  const text = JSON.stringify({ ...baseline, [table.name]: figuresOf(table) });
  writeFileSync(FILE, await format(text, { ...(await resolveConfig(FILE)), filepath: FILE }));
}
