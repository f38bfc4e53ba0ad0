// What the server of `npm start` and the page say to each other.
import type { ChipName } from "../../../boards/chips.ts";

/** Gives a BuildStatus at once. */
export const STATUS_PATH = "/status";

/** Gives LatestImages, once the files as they are now have been built. */
export const IMAGES_PATH = "/images";

/** Each board's firmware.bin in Base64, by the board's name. */
export type Images = Readonly<Record<string, string>>;

/** What an image takes of its chip. The RAM is without the heap. */
export interface ImageUse {
  flashBytes: number;
  ramBytes: number;
}

export type LatestImages = { images: Images } | { error: string };

export interface BuildStatus {
  /** Names the last build that worked. */
  build: string;
  /** The compiler's messages, if the newest build failed. */
  error?: string;
  isBuilding: boolean;
}

/** What a server writes into the page that it sends. A page from a file has none of it. */
export interface ServerFacts {
  /** The build that the page came from, if the server watches the source. */
  build?: string;
  /** What `--board` named, if it was given. */
  board?: string;
  /** The chip that the images are for. */
  chip?: ChipName;
}

export function fromServer<Name extends keyof ServerFacts>(name: Name): ServerFacts[Name] {
  const tag = document.querySelector<HTMLMetaElement>(`meta[name=${name}]`);
  return tag?.content as ServerFacts[Name];
}
