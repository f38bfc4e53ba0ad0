// `npm run firmware`: builds every board's image and says how much of the chip it takes.
import { relative } from "node:path";
import { main } from "../main.ts";
import { buildGameFirmware } from "./build.ts";
import { firmwareFiles } from "./files.ts";
import { describeImage } from "./sizes.ts";

await main(async () => {
  for (const image of await buildGameFirmware()) {
    console.log(describeImage(relative(".", firmwareFiles(image.board).bin), image));
  }
});
