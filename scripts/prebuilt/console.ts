// Builds a board's console: its core, and an object for each optional piece. This needs C compilers.
import { cpSync, mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Board } from "../../boards/board.ts";
import { generatedFiles } from "../../compiler/headers/index.ts";
import { consoleFolder, CORE_FILE } from "../../compiler/link/files.ts";
import { ROOT } from "../../compiler/paths.ts";
import { CPU_FLAGS, extractLibgcc, filesIn, gcc, keepingNeedsOf } from "../c-tools/arm-gcc.ts";
import { CMSIS, OPEN_LINK_FLAGS, WARNINGS } from "../c-tools/arm-gcc.ts";
import { run } from "../c-tools/run-program.ts";
import type { Part } from "./part.ts";

const CORE_FOLDERS = ["firmware", "firmware/drivers"];
const PIECES_FOLDER = "firmware/pieces";

// prettier-ignore
const CFLAGS = [
  ...CPU_FLAGS, ...WARNINGS, "-ffunction-sections",
  // Variables then share one base address, which saves 200 bytes of constants.
  "-fsection-anchors",
  // Lines alone, for addr2line; and the same bytes from every build.
  "-g1", "-frandom-seed=console",
  // Or memory.c's loops would become calls of themselves.
  "-fno-tree-loop-distribute-patterns",
  // Even under -Os these cost 250 bytes.
  "-fno-tree-loop-optimize", "-fno-move-loop-invariants", "-fno-expensive-optimizations", "-fno-schedule-insns2",
];
// prettier-ignore
const LINK_FLAGS = [
  "-flto", ...OPEN_LINK_FLAGS,
  "-nostdlib", "-Wl,--gc-sections,--nmagic", "-Tfirmware/firmware.ld", "-lgcc",
];

const sourcesIn = (...folders: string[]): string[] =>
  folders.flatMap((folder) => filesIn(join(ROOT, folder)).map((name) => `${folder}/${name}`));
const unitsIn = (...folders: string[]): string[] =>
  sourcesIn(...folders).filter((file) => file.endsWith(".c"));
const objectName = (unit: string): string => `${basename(unit, ".c")}.o`;

function compile(generated: string, output: string): void {
  const cmsis = realpathSync(CMSIS);
  const places = [
    [resolve(ROOT), "."],
    [cmsis, "cmsis"],
    [generated, "generated"],
  ];
  const paths = places.map(([real, shown]) => `-ffile-prefix-map=${real}=${shown}`);
  const flags = [...CFLAGS, ...paths, "-Ifirmware", "-I", generated, "-isystem", cmsis];
  const pieces = unitsIn(PIECES_FOLDER).map((unit) => {
    const object = join(output, objectName(unit));
    gcc([...flags, "-c", unit, "-o", object]);
    return object;
  });
  extractLibgcc(pieces, join(output, "libgcc_for_pieces.o"));
  const core = join(output, CORE_FILE);
  const units = unitsIn(...CORE_FOLDERS);
  gcc([...flags, "-L", generated, ...units, ...keepingNeedsOf(pieces), ...LINK_FLAGS, "-o", core]);
  run("arm-none-eabi-objcopy", ["--remove-relocations=.debug*", core]);
}

/** Replaces the folder. A UserError names what the firmware cannot serve, or carries the compiler's messages. */
export function buildConsole(board: Board, folder: string): void {
  const texts = generatedFiles(board);
  const generated = mkdtempSync(join(tmpdir(), "console-"));
  try {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(generated, name), text);
    const draft = join(generated, "draft");
    mkdirSync(draft);
    compile(generated, draft);
    rmSync(folder, { recursive: true, force: true });
    cpSync(draft, folder, { recursive: true });
  } finally {
    rmSync(generated, { recursive: true });
  }
}

export function consolePart(board: Board): Part {
  const names = [CORE_FILE, "libgcc_for_pieces.o", ...unitsIn(PIECES_FOLDER).map(objectName)];
  return {
    name: board.name,
    outputs: names.map((name) => join(consoleFolder(board), name)),
    inputs() {
      const files = [...sourcesIn(...CORE_FOLDERS, PIECES_FOLDER), "firmware/wasm3/executor.h"];
      return [
        ...[CFLAGS, LINK_FLAGS].flat(),
        ...Object.values(generatedFiles(board)),
        ...files.map((file) => readFileSync(join(ROOT, file))),
      ];
    },
    build: () => buildConsole(board, consoleFolder(board)),
  };
}
