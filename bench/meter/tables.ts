import { join } from "node:path";
import { CONTROLLERS } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { ROOT } from "../../compiler/paths.ts";
import { folderOf, JOBS } from "../jobs/list.ts";
import type { Row, Table } from "../table.ts";
import { errorInJob, errorsInPlay } from "./measure.ts";

/** In per cent, either way. */
export const GOAL = 25;

export const PLAYED = [
  "examples/starter",
  "examples/snake",
  "examples/remote",
  "bench/meter/carts/status",
];
const PANELS = CONTROLLERS.map(({ panel }) => panel.controller);

const rowOf = (name: string, errors: number[]): Row => ({
  label: `\`${name}\``,
  values: errors.map(Math.abs),
  decimals: 1,
  goal: GOAL,
  secondGoal: GOAL,
});

export async function meterTables(): Promise<Table[]> {
  const [played, jobs]: Row[][] = [[], []];
  for (const folder of PLAYED) {
    const cart = await prepareCart(join(ROOT, folder));
    const errors = CONTROLLERS.map((board) => errorsInPlay(cart, board));
    played.push(
      rowOf(folder, [...errors.map((it) => it.cycles), ...errors.map((it) => it.panelBytes)]),
    );
  }
  for (const job of JOBS) {
    const cart = await prepareCart(folderOf(job));
    jobs.push(
      rowOf(
        job.name,
        CONTROLLERS.map((board) => errorInJob(cart, board)),
      ),
    );
  }
  const columns = (what: string): string[] => PANELS.map((panel) => `${what}, ${panel}`);
  return [
    {
      name: "meter-in-play",
      heading: "Error in play, %",
      columns: [...columns("Time"), ...columns("Bytes")],
      rows: played,
    },
    { name: "meter-in-jobs", heading: "Error in a job, %", columns: columns("Time"), rows: jobs },
  ];
}
