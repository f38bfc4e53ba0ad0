// `npm run firmware`: builds every board's image and says how much of the chip it takes.
import { relative } from "node:path";
import { BOARDS } from "../boards/index.ts";
import { main } from "../cli/errors.ts";
import { NpmScript } from "../cli/npm-script.ts";
import { buildGameFirmware } from "../cli/image.ts";
import { modesOption } from "../cli/options.ts";
import { firmwareFiles } from "../compiler/link/files.ts";
import { describeImage } from "../compiler/link/sizes.ts";

const { modes } = new NpmScript("npm run firmware").addOption(modesOption()).parse().opts();

await main(async () => {
  for (const image of await buildGameFirmware(BOARDS, modes)) {
    console.log(describeImage(relative(".", firmwareFiles(image.board).bin), image));
  }
});
