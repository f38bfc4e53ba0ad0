import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readElf } from "../../compiler/link/elf/read.ts";
import { ROOT } from "../../compiler/paths.ts";
import { run } from "./run-program.ts";

export const CPU_FLAGS = ["-mcpu=cortex-m3", "-mthumb", "-std=gnu11", "-Os"];
export const WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Werror"];
export const CMSIS = join(ROOT, "node_modules/@xpack-3rd-party/arm-cmsis-core/CMSIS/Core/Include");

/** What the interpreter calls in a core. */
const INTERPRETER_NEEDS = ["cart_trapped", "memmove", "memset"];

/** For a core: it lists the places that need what compiler/link/ adds later. */
export const OPEN_LINK_FLAGS = [
  "-Wl,--emit-relocs,--unresolved-symbols=ignore-all",
  ...INTERPRETER_NEEDS.map((name) => `-Wl,--undefined=${name}`),
];

export function gcc(args: string[], input?: string): string {
  return run("arm-none-eabi-gcc", args, { cwd: ROOT, input });
}

/** The names of a folder's sources. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /\.(c|h|ld)$/.test(name))
    .sort();
}

/** Flags that make a link keep whatever these objects need. */
export function keepingNeedsOf(objects: string[]): string[] {
  const symbols = objects.flatMap((file) => readElf(readFileSync(file)).symbols);
  const names = symbols.filter(({ isDefined, name }) => !isDefined && name).map(({ name }) => name);
  return [...new Set(names)].map((name) => `-Wl,--undefined=${name}`);
}

/** Makes one object of the members of libgcc that these need, each still in a section of its own. */
export function extractLibgcc(objects: string[], output: string): void {
  const flags = ["-r", "-nostdlib", "-Wl,--unique=.text,--strip-debug", ...keepingNeedsOf(objects)];
  gcc([...CPU_FLAGS, ...flags, "-lgcc", "-o", output]);
}
