import { getSystemErrorMap } from "node:util";
import { UserError } from "../compiler/user-error.ts";

/** Runs a command's work. What the user can mend is told plainly; a bug keeps its stack trace. */
export async function main(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** Puts a file's name in front of whatever goes wrong with it. */
export async function concerning<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const systemCause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    const cause = error instanceof UserError ? error.message : systemCause;
    throw cause ? new UserError(`${file}: ${cause}`) : error;
  }
}
