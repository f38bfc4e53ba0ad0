// Figures as Markdown tables, for the terminal and the performance page.
import { join } from "node:path";
import { UserError } from "../compiler/user-error.ts";
import { ROOT } from "../compiler/paths.ts";

export const PERFORMANCE_PAGE: string = join(ROOT, "docs", "internals", "performance.md");

export interface Row {
  label: string;
  /** Lower is better in every one. */
  values: number[];
  decimals?: number;
  /** The most that the first value may be. */
  goal?: number;
  /** The same for the second. */
  secondGoal?: number;
}

export interface Table {
  /** Marks the table's place in the page. */
  name: string;
  heading: string;
  columns: string[];
  rows: Row[];
}

const format = (value: number, decimals = 0): string =>
  value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** By column. */
export const goalsOf = ({ goal, secondGoal }: Row): number[] => [
  goal ?? Infinity,
  secondGoal ?? Infinity,
];

function describeGoals(row: Row): string {
  const goals = goalsOf(row);
  const text = goals
    .filter(Number.isFinite)
    .map((most) => format(most, row.decimals))
    .join("; ");
  return row.values.some((value, column) => value > goals[column]) ? `${text}, **missed**` : text;
}

export function toMarkdown({ heading, columns, rows }: Table): string {
  const hasGoals = rows.some(({ goal }) => goal !== undefined);
  const head = [heading, ...columns, ...(hasGoals ? ["Goal"] : [])];
  const body = rows.map((row) => [
    row.label,
    ...row.values.map((value) => format(value, row.decimals)),
    ...(hasGoals ? [describeGoals(row)] : []),
  ]);
  const widths = head.map((_, column) =>
    Math.max(3, ...[head, ...body].map((cells) => cells[column].length)),
  );
  const rule = widths.map((width, column) => (column ? ":" : "-").padStart(width, "-"));
  const pad = (cell: string, column: number): string =>
    column ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return [head, rule, ...body].map((cells) => `| ${cells.map(pad).join(" | ")} |`).join("\n");
}

/** The marker of a table, and then the table. */
const placeOf = (name: string): RegExp => new RegExp(`<!-- ${name} -->\\n+(?:\\|.*\\n)*\\n*`);

export function withTable(page: string, table: Table): string {
  const place = placeOf(table.name);
  const marker = `<!-- ${table.name} -->`;
  if (!place.test(page)) throw new UserError(`The performance page has no ${marker}.`);
  // Without the blank line, Markdown takes the next paragraph for more rows.
  return `${page.replace(place, () => `${marker}\n\n${toMarkdown(table)}\n\n`).trimEnd()}\n`;
}
