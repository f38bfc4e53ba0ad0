import type { Row, Table } from "../table.ts";
import { JOBS, type Job } from "./list.ts";
import { type JobFigures, measureJob } from "./measure.ts";

/** In times the cycles of C. */
export const GOALS = { mean: 20, integers: 35, floats: 3, garbage: 12 };
const PROFILE_LINES = 12;

export const ratioOf = ({ cycles, cyclesInC }: JobFigures): number => cycles / cyclesInC;

function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

function halfTable(name: string, heading: string, figures: JobFigures[]): Table {
  const jobRow = (of: JobFigures): Row => ({
    label: `\`${of.job.name}\``,
    values: [ratioOf(of), of.cycles / 1000, of.cyclesInC / 1000, of.flashBytes / 1024],
    decimals: 1,
    goal: GOALS[of.job.kind],
  });
  const integers = figures.filter(({ job }) => job.kind === "integers");
  const means = integers.map(jobRow).map(({ values }) => values);
  const mean: Row = {
    label: "Integer jobs, geometric mean",
    values: means[0].map((_, column) => geometricMean(means.map((values) => values[column]))),
    decimals: 1,
    goal: GOALS.mean,
  };
  const others = figures.filter((of) => !integers.includes(of));
  return {
    name,
    heading,
    columns: ["Times C", "Cart, kcycles", "C, kcycles", "Image, KB"],
    rows: [...integers.map(jobRow), mean, ...others.map(jobRow)],
  };
}

export async function jobTables(): Promise<Table[]> {
  const figures: JobFigures[] = [];
  for (const job of JOBS) figures.push(await measureJob(job));
  const half = (isHeldOut: boolean): JobFigures[] =>
    figures.filter(({ job }) => job.isHeldOut === isHeldOut);
  return [
    halfTable("tuned-jobs", "Jobs that guided tuning", half(false)),
    halfTable("held-out-jobs", "Jobs that were held out", half(true)),
  ];
}

/** Its figures, and where its cycles go. */
export async function describeJob(job: Job): Promise<string> {
  const figures = await measureJob(job);
  const { cycles, cyclesInC, flashBytes, profile } = figures;
  const shares = profile
    .slice(0, PROFILE_LINES)
    .map(([name, spent]) => `${((100 * spent) / cycles).toFixed(1).padStart(7)}%  ${name}\n`);
  return (
    `${job.name}: ${ratioOf(figures).toFixed(1)} times C (${Math.round(cycles)} cycles against ` +
    `${Math.round(cyclesInC)}), in an image of ${flashBytes} bytes\n${shares.join("")}`
  );
}
