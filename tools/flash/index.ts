import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Board } from "../../boards/board.ts";
import { UserError } from "../../sim/console/user-error.ts";
import { BIN_NAME, codeBytesOf } from "../firmware/files.ts";
import { NO_CHIP, NO_IMAGE, NO_PERMISSION, NO_PROBE, NO_PROGRAMMER } from "./advice.ts";
import { PROGRAMMERS, type Programmer } from "./programmers.ts";

/** Writing takes a few seconds; a probe that has locked up never answers. */
const TIME_LIMIT_MS = 60_000;
const QUOTED_LINES = 6;

/**
 * Writes `firmware.bin` from the folder to the board, verifies it and restarts the board. The
 * installed programmers are tried in turn. Returns a sentence that says what was done.
 */
export function flash(board: Board, imageFolder: string): string {
  const bytes = checkedImageSize(board, join(imageFolder, BIN_NAME));
  const failures: Failure[] = [];
  for (const programmer of PROGRAMMERS) {
    const outcome = tryProgrammer(programmer, board, imageFolder);
    if (outcome === "written") {
      return `${programmer.name} wrote and verified ${bytes} bytes, and restarted the ${board.name}.`;
    }
    if (outcome !== "not installed") failures.push(outcome);
  }
  throw new UserError(explain(failures));
}

interface Failure {
  programmer: Programmer;
  output: string;
}

function checkedImageSize(board: Board, file: string): number {
  const bytes = statSync(file, { throwIfNoEntry: false })?.size;
  if (!bytes) throw new UserError(`There is no firmware image at ${file}.\n${NO_IMAGE}`);
  const limit = codeBytesOf(board.memory);
  if (bytes > limit) {
    throw new UserError(`${file} has ${bytes} bytes. More than ${limit} would erase the saves.`);
  }
  return bytes;
}

function tryProgrammer(
  programmer: Programmer,
  board: Board,
  imageFolder: string,
): "written" | "not installed" | Failure {
  const { error, status, stdout, stderr } = spawnSync(programmer.command, programmer.args(board), {
    cwd: imageFolder,
    env: { ...process.env, PATH: [process.env.PATH, ...programmer.folders].join(delimiter) },
    encoding: "utf8",
    timeout: TIME_LIMIT_MS,
    killSignal: "SIGKILL",
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") return "not installed";
  const output = [stdout, stderr, error?.message].join("\n");
  return status === 0 && !programmer.failed.test(output) ? "written" : { programmer, output };
}

/** Speaks of whichever programmer got furthest. */
function explain(failures: Failure[]): string {
  if (failures.length === 0) return NO_PROGRAMMER;
  const isDenied = ({ output }: Failure): boolean =>
    /LIBUSB_ERROR_ACCESS|access error|requires write access/.test(output);
  const withProbe = failures.filter(({ programmer, output }) => !programmer.noProbe.test(output));
  if (withProbe.length === 0) return failures.some(isDenied) ? NO_PERMISSION : NO_PROBE;
  const withChip = withProbe.filter(({ programmer, output }) => !programmer.noChip.test(output));
  if (withChip.length === 0) return NO_CHIP;
  return withChip.map(quote).join("\n");
}

function quote({ programmer, output }: Failure): string {
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  const ending = lines.slice(-QUOTED_LINES).map((line) => `  ${line}`);
  return [`${programmer.name} could not write and verify the image:`, ...ending].join("\n");
}
