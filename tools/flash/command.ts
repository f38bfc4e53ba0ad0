// `npm run flash`: builds the image for one board and writes it.
import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { withCures } from "../../boards/cures.ts";
import { BOARDS, DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { buildGameFirmware } from "../firmware/build.ts";
import { describeImage } from "../firmware/sizes.ts";
import { main } from "../main.ts";
import { flash } from "./index.ts";
import { type FlashOptions, withFlashOptions } from "./options.ts";

const names = BOARDS.map((board) => board.name);
const options = withFlashOptions(new Command("npm run flash --"))
  .description(
    "Builds the firmware, writes it through an ST-Link, verifies it and restarts the board.",
  )
  .addOption(
    new Option("--board <name>", "the board and its panel")
      .choices(names)
      .default(DEFAULT_BOARD.name),
  )
  .parse()
  .opts<FlashOptions & { board: string }>();

await main(async () => {
  const board = findBoard(options.board);
  const [image] = await buildGameFirmware([board]);
  console.log(describeImage(image));
  console.log(await flash(board, withCures(readFileSync(image.bin), board, options), options));
});
