// Small programs as people write them. Each is a cart in carts/, with the same in C beside it.
import { join } from "node:path";
import { ROOT } from "../../compiler/paths.ts";

export interface Job {
  name: string;
  kind: "integers" | "floats" | "garbage";
  /** Its profile must guide no change, so that it tells how code that we never saw will run. */
  isHeldOut: boolean;
}

const half = (isHeldOut: boolean, integers: string[], floats: string, garbage: string): Job[] => [
  ...integers.map((name): Job => ({ name, kind: "integers", isHeldOut })),
  { name: floats, kind: "floats", isHeldOut },
  { name: garbage, kind: "garbage", isHeldOut },
];

export const JOBS: readonly Job[] = [
  ...half(false, ["calls", "sort", "sieve", "balls", "crc"], "pid", "vectors"),
  ...half(true, ["queens", "matrix", "filter", "parse", "tally"], "odometry", "events"),
];

export const JOBS_FOLDER: string = join(ROOT, "bench", "jobs");

export const folderOf = ({ name }: Job): string => join(JOBS_FOLDER, "carts", name);
