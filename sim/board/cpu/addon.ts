import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { UserError } from "../../../compiler/user-error.ts";
import { BUILD, ROOT } from "../../../compiler/paths.ts";

export type Machine = { readonly opaque: unique symbol };
export type AccessHandler = (kind: number, address: number, size: number, value: number) => number;

/** binding.c. The caller keeps every array that it passes alive for as long as the machine. */
export interface Addon {
  create(shared: Float64Array): Machine;
  mapMemory(machine: Machine, start: number, bytes: Uint8Array, writable: number): void;
  mapDevices(machine: Machine, start: number, bytes: number): void;
  skipIdleLoops(machine: Machine, ram: Uint8Array): void;
  profile(machine: Machine, start: number, counts: Float64Array, inCycles: number): void;
  stopProfiles(machine: Machine): void;
  watch(machine: Machine, start: number, bytes: number): void;
  forgetCode(machine: Machine, start: number, bytes: number): void;
  getRegister(machine: Machine, register: number): number;
  setRegister(machine: Machine, register: number, value: number): void;
  run(machine: Machine, onAccess: AccessHandler): number;
  stopDetail(machine: Machine): number;
}

const SOURCES = [
  "alignment.c",
  "binding.c",
  "machine.c",
  "machine.h",
  "shortcuts.c",
  "thumb.c",
  "thumb.h",
].map((name) => join(ROOT, "sim/board/cpu", name));
const FLAGS = ["-O2", "-shared", "-fPIC", "-Wall", "-Wextra", "-Wconversion"];
const MACOS_FLAGS = [
  "-undefined",
  "dynamic_lookup",
  "-I/opt/homebrew/include",
  "-L/opt/homebrew/lib",
];

const load = createRequire(join(ROOT, "package.json"));
let addon: Addon | undefined;

function compile(output: string): void {
  const { include_dir: headers } = load("node-api-headers") as { include_dir: string };
  mkdirSync(dirname(output), { recursive: true });
  // Several processes may compile at once, and none may load half a file.
  const draft = `${output}.${process.pid}`;
  const sources = SOURCES.filter((file) => file.endsWith(".c"));
  const flags = process.platform === "darwin" ? [...FLAGS, ...MACOS_FLAGS] : FLAGS;
  const result = spawnSync(
    "cc",
    [...flags, "-isystem", headers, ...sources, "-lunicorn", "-lm", "-o", draft],
    { encoding: "utf8" },
  );
  if (result.status !== 0) {
    throw new UserError(
      "The virtual board needs a C compiler and Unicorn 2. Install the Debian packages gcc and " +
        "libunicorn-dev (on macOS: brew install unicorn).\n" +
        (result.error?.message ?? result.stderr.trim()),
    );
  }
  renameSync(draft, output);
}

/** Compiles the addon on first use, and again whenever its source changes. */
export function loadAddon(): Addon {
  if (addon) return addon;
  const hash = createHash("sha256").update(`${process.platform} ${process.arch} ${FLAGS}`);
  for (const file of SOURCES) hash.update(readFileSync(file));
  const file = join(BUILD, "virtual-board", `cpu-${hash.digest("hex").slice(0, 16)}.node`);
  if (!existsSync(file)) compile(file);
  addon = load(file) as Addon;
  return addon;
}
