// `npm run flash`.
import { findBoard } from "../boards/index.ts";
import { buildGameFirmware } from "../cli/image.ts";
import { main } from "../cli/errors.ts";
import { flashCarts } from "../cli/flash/command.ts";
import { flashImage } from "../cli/flash/flash-image.ts";
import { type FlashOptions, withFlashOptions } from "../cli/flash/options.ts";
import { withRemembered } from "../cli/flash/remembered.ts";
import { NpmScript } from "../cli/npm-script.ts";

const typed = withFlashOptions(new NpmScript("npm run flash"), process.env.INIT_CWD)
  .description(
    "Builds the firmware, writes it through an ST-Link, verifies it and restarts the board.",
  )
  .parse()
  .opts<FlashOptions>();

await main(async () => {
  const options = await withRemembered(typed);
  const { cart, modes, chip, monitor } = options;
  if (cart || modes || chip !== "c6" || monitor) return flashCarts(options);
  const [image] = await buildGameFirmware([findBoard(options.board)]);
  await flashImage(image, options);
});
