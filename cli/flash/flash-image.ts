import { withPictureFlags } from "../../boards/picture-flags.ts";
import type { BuiltImage } from "../../compiler/link/image.ts";
import { describeImage } from "../../compiler/link/sizes.ts";
import { flash } from "./index.ts";
import type { FlashOptions } from "./options.ts";
import { remember } from "./remembered.ts";

/** Says how large the image is, writes it with the picture flags that were asked for, and says how it went. */
export async function flashImage(image: BuiltImage, options: FlashOptions): Promise<void> {
  const { board, bin } = image;
  console.log(describeImage(`The image for ${board.name}`, image));
  console.log(await flash(board, withPictureFlags(bin, board, options), options));
  await remember(board.name, options);
}
