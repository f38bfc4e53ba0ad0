// What cli/play/page.ts puts into the page.
import { fromBase64 } from "./base64.ts";
import type { Images, ImageUse } from "./live/protocol.ts";

declare const CARTS_BASE64: string[];
declare const BOARD_IMAGES: Images;
declare const CHIP_CRCS: number[];
declare const BOARD_IMAGE_USE: Record<string, ImageUse>;
declare const READER_SCRIPT: string;

/** The cart, and then any earlier ones that its old replays need. */
export const CARTS: Uint8Array<ArrayBuffer>[] = CARTS_BASE64.map(fromBase64);

/** The worker that reads scripts and captures. */
export const READER: string = READER_SCRIPT;

export const IMAGES: Images = BOARD_IMAGES;

/** Whether a board whose log quotes this CRC runs the page's cart, as it is built now. */
export function isThisBuild(crc: number): boolean {
  // A cart with a heap differs on the larger chip. The image for such a board has that CRC as a word.
  const holdsIt = (image: string): boolean =>
    new Uint32Array(fromBase64(image).buffer).includes(crc);
  return CHIP_CRCS.includes(crc) || Object.values(IMAGES).some(holdsIt);
}

/** By the board's name, for the meters of a cart's page. */
export const IMAGE_USE: Readonly<Record<string, ImageUse>> = BOARD_IMAGE_USE;
