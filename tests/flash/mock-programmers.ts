import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CUBE = "STM32_Programmer_CLI";

/** A machine for one test: its PATH holds only what is installed here, and its home is empty. */
export class Machine {
  readonly home = mkdtempSync(join(tmpdir(), "rdc flash-"));
  readonly bin = join(this.home, "bin");
  readonly env = {
    PATH: this.bin,
    HOME: this.home,
    LOCALAPPDATA: join(this.home, "Local"),
    TMPDIR: join(this.home, `my {odd} "bøard's" [exit] $HOME;`),
  };

  constructor() {
    mkdirSync(this.env.TMPDIR);
    onTestFinished(() => rmSync(this.home, { recursive: true }));
  }

  /** A shell script, on the PATH unless its name is a whole path. */
  install(name, script, mode = 0o755) {
    const file = resolve(this.bin, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`, { mode });
    return file;
  }

  /** A programmer that notes its arguments and the image it can see, then answers as told. */
  mock(name, output = "", status = 0) {
    const script = `echo "$@" > "$0.args"; cp firmware.bin "$0.bin"; cat "$0.out" >&2; exit ${status}`;
    writeFileSync(`${this.install(name, script)}.out`, output);
  }

  wasRun = (name) => existsSync(resolve(this.bin, `${name}.args`));
  argsOf = (name) => readFileSync(resolve(this.bin, `${name}.args`), "utf8").trim();
  imageOf = (name) => readFileSync(resolve(this.bin, `${name}.bin`));
}
