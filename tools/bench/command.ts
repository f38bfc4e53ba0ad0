// `npm run bench`: measures everything in the performance page.
import { readFileSync, writeFileSync } from "node:fs";
import { Command } from "commander";
import { main } from "../main.ts";
import { botTables } from "./bot.ts";
import { readingTable } from "./reading.ts";
import { stepTable } from "./steps.ts";
import { PERFORMANCE_PAGE, toMarkdown, withTable } from "./table.ts";
import { boardTable, engineTable, profileTables } from "./tables.ts";

const { update } = new Command("npm run bench --")
  .description("Measures the firmware on the virtual board, and the port against other engines.")
  .option("--update", "write the figures into docs/performance.md, which the tests hold them to")
  .parse()
  .opts<{ update?: boolean }>();

await main(() => {
  console.log("\nTimes are modelled, not measured on hardware. This takes a minute or two.\n");
  let page = readFileSync(PERFORMANCE_PAGE, "utf8");
  for (const measure of [
    boardTable,
    engineTable,
    profileTables,
    stepTable,
    botTables,
    readingTable,
  ]) {
    for (const table of [measure()].flat()) {
      console.log(`${toMarkdown(table)}\n`);
      page = withTable(page, table);
    }
  }
  if (update) writeFileSync(PERFORMANCE_PAGE, page);
});
