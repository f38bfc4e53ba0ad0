// `npm run firmware`: builds every board's image and says how much of the chip it takes.
import { main } from "../main.ts";
import { buildGameFirmware, expectOneBuild } from "./build.ts";
import { describeImage } from "./sizes.ts";

await main(async () => {
  expectOneBuild();
  for (const image of await buildGameFirmware()) console.log(describeImage(image));
});
