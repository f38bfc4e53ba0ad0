// `npm run console`: builds whatever in prebuilt/ no longer matches its sources.
import { main } from "../../cli/errors.ts";
import { NpmScript } from "../../cli/npm-script.ts";
import { PREBUILT } from "../../compiler/paths.ts";
import { isCurrent, rebuild } from "./part.ts";
import { PARTS } from "./parts.ts";

const { all } = new NpmScript("npm run console")
  .description("rebuild prebuilt/ with the C compilers")
  .option("--all", "also the parts whose sources have not changed, as after a new compiler")
  .parse()
  .opts<{ all?: boolean }>();

await main(() => {
  for (const part of PARTS) {
    const isDue = all || !isCurrent(part, PREBUILT);
    if (isDue) rebuild(part, PREBUILT);
    console.log(`${part.name}: ${isDue ? "built" : "up to date"}`);
  }
});
