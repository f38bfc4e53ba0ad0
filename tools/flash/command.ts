// `npm run flash`: builds the image for one board and writes it.
import { Command } from "commander";
import { BOARDS, DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { buildGameFirmware } from "../firmware/build.ts";
import { describeImage } from "../firmware/sizes.ts";
import { main } from "../main.ts";
import { flash } from "./index.ts";

const names = BOARDS.map((board) => board.name).join(" or ");
const options = new Command("npm run flash --")
  .description(
    "Builds the firmware, writes it through an ST-Link, verifies it and restarts the board.",
  )
  .option("--board <name>", names, DEFAULT_BOARD.name)
  .parse()
  .opts<{ board: string }>();

await main(async () => {
  const board = findBoard(options.board);
  const [image] = await buildGameFirmware([board]);
  console.log(describeImage(image));
  console.log(flash(board, image.folder));
});
