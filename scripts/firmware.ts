// `npm run firmware`: builds every board's image and says how much of the chip it takes.
import { relative } from "node:path";
import { main } from "../cli/errors.ts";
import { buildGameFirmware } from "../cli/image.ts";
import { firmwareFiles } from "../compiler/link/files.ts";
import { describeImage } from "../compiler/link/sizes.ts";

await main(async () => {
  for (const image of await buildGameFirmware()) {
    console.log(describeImage(relative(".", firmwareFiles(image.board).bin), image));
  }
});
