import { UserError } from "../sim/console/user-error.ts";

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
