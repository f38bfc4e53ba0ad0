// `npm start`.
import { main } from "../cli/errors.ts";
import { NpmScript } from "../cli/npm-script.ts";
import { playLive } from "../cli/play/live.ts";
import type { PlayOptions } from "../cli/play/index.ts";
import { withPlayOptions } from "../cli/play/options.ts";

const options = withPlayOptions(new NpmScript("npm start"), process.env.INIT_CWD)
  .description("Builds the cart, opens the simulator, and reloads it when a source file is saved.")
  .parse()
  .opts<PlayOptions>();

await main(() => playLive(options));
