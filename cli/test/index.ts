// `rdc-tetris test`: runs a cart's *.test.txt scripts.
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { UserError } from "../../compiler/user-error.ts";
import { prepareCart } from "../carts.ts";
import { Recording } from "../run/pictures.ts";
import type { HostOptions } from "../run/options.ts";
import { bytesIn, playFile, type PlayOptions, warnIfTooLarge } from "../run/play-file.ts";
import { Subject } from "../run/subject.ts";

export interface TestOptions extends HostOptions {
  record?: boolean;
}

const TEST_FILE = /\.test\.txt$/i;

const counted = (count: number, thing: string): string =>
  `${count} ${thing}${count === 1 ? "" : "s"}`;

/** In the folder and below it, but not in hidden folders or in packages. */
export function testsIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !/^(\.|node_modules$)/.test(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? testsIn(path) : TEST_FILE.test(path) ? [path] : [];
    })
    .sort();
}

/** With no `named` files, it runs all of the cart's. A script that fails does not stop the others. */
export async function testCart(named: string[], options: TestOptions): Promise<void> {
  if (options.record && options.on === "board") {
    throw new UserError(
      "Pictures are recorded in the simulator. Leave out --on board and --board.",
    );
  }
  // Tetris is built afresh too, since a test is run after a change.
  const cart = await prepareCart(options.cart, options.modes, options.board.memory);
  const { folder, name } = cart.compiled;
  const files = named.length ? named : testsIn(folder).map((file) => relative(".", file));
  if (!files.length) {
    throw new UserError(
      `${folder} has no tests. Write a file such as controls.test.txt there, with lines like ` +
        '"at 100 press button6" and "at 200 expect score 0".',
    );
  }

  const subject = Subject.from(cart);
  warnIfTooLarge(subject, options);
  const recording = options.record ? new Recording() : undefined;
  let failed = 0;
  for (const file of files) {
    const { checks, failures } = await outcomeOf(file, subject, { ...options, recording });
    console.log(failures.length ? `FAIL  ${file}` : `ok    ${file} (${counted(checks, "check")})`);
    for (const failure of failures) console.log(failure.replace(/^/gm, "      "));
    for (const picture of recording?.written.splice(0) ?? [])
      console.log(`      recorded ${picture}`);
    if (failures.length) failed++;
  }
  const host = options.on === "board" ? `on the virtual ${options.board.name}` : "in the simulator";
  const tests = counted(files.length, "test");
  if (failed) throw new UserError(`${name}: ${failed} of ${tests} failed ${host}.`);
  console.log(`${name}: ${tests} passed ${host}.`);
}

async function outcomeOf(
  file: string,
  subject: Subject,
  options: PlayOptions,
): Promise<{ checks: number; failures: string[] }> {
  try {
    const { script, failures, stopped } = await playFile(
      file,
      await bytesIn(file),
      subject,
      options,
    );
    const checks = script.expectations?.length ?? 0;
    return { checks, failures: stopped ? [...failures, stopped.message] : failures };
  } catch (error) {
    if (error instanceof UserError)
      return { checks: 0, failures: [error.message.replace(`${file}: `, "")] };
    throw error;
  }
}
