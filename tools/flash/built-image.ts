import { existsSync, readFileSync } from "node:fs";
import type { Board } from "../../boards/board.ts";
import { UserError } from "../../sim/console/user-error.ts";
import { firmwareFiles } from "../firmware/files.ts";

export function readBuiltImage(board: Board): Uint8Array {
  const { bin } = firmwareFiles(board);
  if (existsSync(bin)) return readFileSync(bin);
  throw new UserError(
    `There is no firmware image at ${bin}.\nRun "npm run flash" in a checkout. A tarball from "npm pack" there carries the images too.`,
  );
}
