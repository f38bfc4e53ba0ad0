// `npm start`.
import { Command } from "commander";
import { main } from "../cli/errors.ts";
import { playLive } from "../cli/play/live.ts";
import type { PlayOptions } from "../cli/play/index.ts";
import { withPlayOptions } from "../cli/play/options.ts";

const options = withPlayOptions(new Command("npm start --"), process.env.INIT_CWD)
  .description("Builds the cart, opens the simulator, and reloads it when a source file is saved.")
  .parse()
  .opts<PlayOptions>();

await main(() => playLive(options));
