// Flashes with a programmer that is installed on this machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Board } from "../../boards/board.ts";
import { hasFlashAfterSaves, savesEndOf, segmentsOf } from "../../boards/memory.ts";
import type { Cause } from "../../probe/failure.ts";
import type { Outcome } from "./outcome.ts";
import { type Destination, IMAGE_NAME, type Programmer } from "./programmers.ts";

/** Writing takes a few seconds; a probe that has locked up never answers. */
export const TIME_LIMIT_MS = 60_000;
/** Windows gives these, from 0xC0000000 up, when a DLL is missing or a program crashes. */
const FIRST_WINDOWS_FAULT = 0xc0000000;

interface Run {
  output: string;
  status: number | null;
  /** Known from the way it ended, whatever it said. */
  cause?: Cause;
}

/** Gives nothing if the programmer is not installed. */
export async function flashWith(
  programmer: Programmer,
  { memory }: Board,
  image: Uint8Array,
): Promise<Outcome | undefined> {
  const { flashStart, flashBytes } = memory;
  const [first, second] = segmentsOf(image, memory);
  if (hasFlashAfterSaves(memory)) {
    // This comes first, even with nothing to put there: a chip that is too small refuses it, and is
    // left as it was.
    const address = flashStart + savesEndOf(memory);
    const outcome = await write(programmer, second?.bytes ?? Buffer.alloc(4), { address });
    if (!outcome || "cause" in outcome) return outcome;
  }
  return write(programmer, first.bytes, { address: flashStart, flashBytes });
}

async function write(
  programmer: Programmer,
  image: Uint8Array,
  to: Destination,
): Promise<Outcome | undefined> {
  const { name, command, failed, errors } = programmer;
  const folder = mkdtempSync(join(tmpdir(), "rdc-flash-"));
  try {
    writeFileSync(join(folder, IMAGE_NAME), image);
    for (const path of [command, ...programmer.folders().map((bin) => join(bin, command))]) {
      const ran = await run(path, programmer.args(to), folder);
      if (!ran) continue;
      const { output, status } = ran;
      if (status === 0 && !failed.test(output)) return { programmer: name };
      const cause = errors.find(([pattern]) => pattern.test(output))?.[1] ?? ran.cause ?? "unknown";
      return { programmer: name, cause, output, foundAt: path === command ? undefined : path };
    }
  } finally {
    rmSync(folder, { recursive: true, maxRetries: 3 });
  }
}

async function run(path: string, args: string[], cwd: string): Promise<Run | undefined> {
  let output = "";
  let timer: NodeJS.Timeout | undefined;
  try {
    const child = spawn(path, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
    const streams = [child.stdout, child.stderr];
    for (const stream of streams) stream.setEncoding("utf8").on("data", (text) => (output += text));
    timer = setTimeout(() => {
      child.kill("SIGKILL");
      // A wrapper script's own child would hold them open.
      for (const stream of streams) stream.destroy();
    }, TIME_LIMIT_MS);

    const [status, signal] = await once(child, "close");
    if (child.killed) {
      output += `\n(It was stopped after ${TIME_LIMIT_MS / 1000} s.)`;
      return { output, status, cause: "probe-silent" };
    }
    const hasCrashed = signal !== null || status >= FIRST_WINDOWS_FAULT;
    if (hasCrashed || output.trim() === "") output += `\n(It ended with ${signal ?? status}.)`;
    return { output, status, cause: hasCrashed ? "broken-install" : undefined };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT"
      ? undefined
      : { output: message, status: null, cause: "broken-install" };
  } finally {
    clearTimeout(timer);
  }
}
