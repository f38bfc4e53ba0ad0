// `npm run bench`: measures everything in the performance page.
import { readFileSync, writeFileSync } from "node:fs";
import { Option } from "commander";
import { UserError } from "../compiler/user-error.ts";
import { main } from "../cli/errors.ts";
import { NpmScript } from "../cli/npm-script.ts";
import { updateBaseline } from "./baseline.ts";
import { boardTable } from "./board.ts";
import { botTables } from "./bot.ts";
import { drawingTable } from "./drawing.ts";
import { editingTable } from "./editing.ts";
import { packingTable } from "./engines/packing.ts";
import { engineTable, profileTables, snakeTable } from "./engines/tables.ts";
import { featureTable } from "./features.ts";
import { JOBS } from "./jobs/list.ts";
import { describeJob, jobTables } from "./jobs/tables.ts";
import { heapTable } from "./heap.ts";
import { describeLatency, latencyTables, measureLatencies } from "./latency/tables.ts";
import { meterTables } from "./meter/tables.ts";
import { readingTable } from "./reading.ts";
import { stepTable } from "./steps.ts";
import { PERFORMANCE_PAGE, type Table, toMarkdown, withTable } from "./table.ts";

const PARTS: Record<string, () => Table | Table[] | Promise<Table | Table[]>> = {
  latency: latencyTables,
  board: boardTable,
  drawing: drawingTable,
  editing: editingTable,
  engines: engineTable,
  snake: snakeTable,
  jobs: jobTables,
  profile: profileTables,
  heap: heapTable,
  meter: meterTables,
  packing: packingTable,
  features: featureTable,
  steps: stepTable,
  bot: botTables,
  reading: readingTable,
};

const {
  update,
  only = Object.keys(PARTS),
  move,
  job,
} = new NpmScript("npm run bench")
  .description("Measures the firmware on the virtual board, and the port against other engines.")
  .option(
    "--update",
    "write the figures into docs/internals/performance.md and bench/baseline.json",
  )
  .addOption(new Option("--only <parts...>", "these parts alone").choices(Object.keys(PARTS)))
  .addOption(
    new Option(
      "--move <text>",
      'profile the latency rows with this text, such as "versus, in play"',
    ).conflicts(["update", "only"]),
  )
  .addOption(
    new Option("--job <names...>", "profile these jobs")
      .choices(JOBS.map(({ name }) => name))
      .conflicts(["update", "only", "move"]),
  )
  .parse()
  .opts<{ update?: boolean; only?: string[]; move?: string; job?: string[] }>();

function profileMoves(text: string): void {
  const latencies = measureLatencies(text);
  if (latencies.length === 0) throw new UserError(`No row of the latency table has "${text}".`);
  for (const latency of latencies) console.log(describeLatency(latency));
}

await main(async () => {
  console.log("\nThe chip's times are modelled, not measured on hardware.\n");
  if (move !== undefined) return profileMoves(move);
  if (job) {
    for (const one of JOBS) if (job.includes(one.name)) console.log(await describeJob(one));
    return;
  }
  for (const part of only) {
    for (const table of [await PARTS[part]()].flat()) {
      console.log(`${toMarkdown(table)}\n`);
      if (!update) continue;
      writeFileSync(PERFORMANCE_PAGE, withTable(readFileSync(PERFORMANCE_PAGE, "utf8"), table));
      await updateBaseline(table);
    }
  }
});
