// `npm run firmware`: builds every board's image and says how much of the chip it takes.
import { readFileSync } from "node:fs";
import { buildCart, NAMED_CART_WASM } from "../cart.ts";
import { main } from "../main.ts";
import { buildGameFirmware } from "./build.ts";
import { describeImage } from "./sizes.ts";

await main(async () => {
  await buildCart();
  // The names change no byte of an image, but let the port say which function it refuses.
  for (const image of buildGameFirmware(readFileSync(NAMED_CART_WASM))) {
    console.log(describeImage(image));
  }
});
