// `npm start`.
import { Command } from "commander";
import { main } from "../main.ts";
import { playLive } from "./live.ts";
import type { PlayOptions } from "./play.ts";
import { withPlayOptions } from "./play-options.ts";

const options = withPlayOptions(new Command("npm start --"), process.env.INIT_CWD)
  .description("Builds the cart, opens the simulator, and reloads it when a source file is saved.")
  .parse()
  .opts<PlayOptions>();

await main(() => playLive(options));
