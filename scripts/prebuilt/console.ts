// Builds a board's console: the firmware and the executor, with no cart. This needs C compilers.
import { mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Board } from "../../boards/board.ts";
import { run } from "../c-tools/run-program.ts";
import { ROOT } from "../../compiler/paths.ts";
import { EXECUTOR_CFLAGS, EXECUTOR_INCLUDES, executorSource } from "../executor/index.ts";
import { checkTailCalls } from "../c-tools/tail-calls.ts";
import type { Part } from "./part.ts";
import { consoleFile } from "../../compiler/link/files.ts";
import { generatedFiles } from "../../compiler/headers/index.ts";

const GCC = "arm-none-eabi-gcc";
const CMSIS = join(ROOT, "node_modules/@xpack-3rd-party/arm-cmsis-core/CMSIS/Core/Include");
const FOLDERS = ["firmware", "firmware/drivers"];

// prettier-ignore
const CFLAGS = [
  "-mcpu=cortex-m3", "-mthumb", "-std=gnu11", "-Os", "-flto", "-ffunction-sections", "-fdata-sections",
  "-Wall", "-Wextra", "-Wconversion", "-Werror",
  // Lines alone, for addr2line; and the same bytes from every build.
  "-g1", "-frandom-seed=console",
  // Or memory.c's loops would become calls of themselves.
  "-fno-tree-loop-distribute-patterns",
];
// prettier-ignore
const LINK_FLAGS = [
  // Variables then share one base address, which saves 170 bytes of constants.
  "-fsection-anchors", "-fno-data-sections",
  // Even under -Os these cost 100 bytes.
  "-fno-tree-loop-optimize", "-fno-move-loop-invariants",
  "-nostdlib", "-Wl,--gc-sections,--nmagic", "-Tfirmware/firmware.ld", "-lgcc",
];

function filesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /\.(c|h|ld)$/.test(name))
    .sort();
}

const sources = (): string[] =>
  FOLDERS.flatMap((folder) => filesIn(join(ROOT, folder)).map((name) => `${folder}/${name}`));

const generated = (board: Board): Record<string, string> => ({
  ...generatedFiles(board),
  "executor.c": executorSource(),
});

/** A UserError names what the firmware cannot serve, or carries the compiler's messages. */
export function buildConsole(board: Board, elf: string): void {
  const texts = generated(board);
  const cmsis = realpathSync(CMSIS);
  const folder = mkdtempSync(join(tmpdir(), "console-"));
  try {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
    const [object, draft] = ["executor.o", "console.elf"].map((name) => join(folder, name));
    const places = [
      [resolve(ROOT), "."],
      [cmsis, "cmsis"],
      [folder, "generated"],
    ];
    const paths = places.map(([real, shown]) => `-ffile-prefix-map=${real}=${shown}`);
    const gcc = (...args: string[]): string =>
      run(GCC, [...CFLAGS, ...paths, ...args], { cwd: ROOT });
    const includes = EXECUTOR_INCLUDES.map((dir) => `-I${dir}`);
    gcc(...EXECUTOR_CFLAGS, ...includes, "-c", join(folder, "executor.c"), "-o", object);
    const units = sources().filter((file) => file.endsWith(".c"));
    const folders = ["-Ifirmware", "-I", folder, "-L", folder, "-isystem", cmsis];
    gcc(...folders, ...units, object, ...LINK_FLAGS, "-o", draft);
    checkTailCalls(draft);
    mkdirSync(dirname(elf), { recursive: true });
    writeFileSync(elf, readFileSync(draft));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function consolePart(board: Board): Part {
  return {
    name: board.name,
    outputs: [consoleFile(board)],
    inputs() {
      const headers = EXECUTOR_INCLUDES.flatMap((dir) =>
        filesIn(dir).map((name) => join(dir, name)),
      );
      const files = sources().map((file) => join(ROOT, file));
      return [
        ...[CFLAGS, LINK_FLAGS, EXECUTOR_CFLAGS].flat(),
        ...Object.values(generated(board)),
        ...[...files, ...headers].map((file) => readFileSync(file)),
      ];
    },
    build: () => buildConsole(board, consoleFile(board)),
  };
}
