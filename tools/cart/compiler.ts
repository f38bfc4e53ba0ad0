// Runs the AssemblyScript compiler in this process, with nothing written to disk.
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import type { Program } from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import asconfig from "../../asconfig.json" with { type: "json" };
import { UserError } from "../../sim/console/user-error.ts";
import { ROOT } from "../paths.ts";
import { installLibrary } from "./library.ts";
import { placeOf, type StaticData, staticDataOf } from "./static-data.ts";

export interface Compiled extends StaticData {
  /** With the functions' names. */
  wasm: Uint8Array<ArrayBuffer>;
  sourceMap: string;
  /** The file that the cart begins with, and the line of each thing that it exports. */
  entry: string;
  declaredAt: ReadonlyMap<string, string | undefined>;
  /** The cart's own files that were read. */
  sources: string[];
}

const { transform: plugIns, optimizeLevel, shrinkLevel, memoryBase } = asconfig.options;

/** Binaryen is Wasm, and if V8 optimises it as soon as it usually would, a build takes twice the CPU. */
const TIERING = { usual: 1_800_000, patient: 2_000_000_000 };

/** `entry` is relative to `base`, as the files' names in messages will be. */
export async function compile(base: string, entry: string, flags: string[]): Promise<Compiled> {
  setFlagsFromString(`--wasm-tiering-budget=${TIERING.patient}`);
  const { default: asc } = await import("assemblyscript/asc");
  const { default: tools } = await import("assemblyscript/binaryen");
  installLibrary(asc.libraryFiles);

  const output = new Map<string, string | Uint8Array>();
  const sources: string[] = [];
  let program: Program;
  let data: StaticData;
  const observer: Partial<Transform> = {
    afterInitialize: (initialised) => void (program = initialised),
    afterCompile: (module) => {
      data = staticDataOf(tools, module, program);
      keepLibraryCalls(tools, module);
    },
  };
  const transforms = await Promise.all(
    plugIns.map(async (file) => (await import(pathToFileURL(join(ROOT, file)).href)).default),
  );
  const { error, stderr } = await asc.main(
    [
      ...[entry, "--baseDir", base, "--outFile", "cart.wasm", "--sourceMap", "--debug"],
      ...["--runtime", "stub", "--memoryBase", `${memoryBase}`, "--initialMemory", "1"],
      ...["--optimizeLevel", `${optimizeLevel}`, "--shrinkLevel", `${shrinkLevel}`],
      ...["--noColors", ...flags],
    ],
    {
      transforms: [...transforms, observer as Transform],
      writeFile: (name, contents) => void output.set(name, contents),
      readFile: async (name, folder) => {
        // The options above are the only ones under which a cart suits the chip.
        if (name.endsWith("asconfig.json")) return null;
        const file = resolve(folder, name);
        const text = await readFile(file, "utf8").catch(() => null);
        if (text !== null) sources.push(file);
        return text;
      },
    },
  );
  setFlagsFromString(`--wasm-tiering-budget=${TIERING.usual}`);
  if (error) throw new UserError(withPlainPlaces(stderr.toString().trim()) || error.message);
  const wasm = output.get("cart.wasm") as Uint8Array<ArrayBuffer>;
  const sourceMap = output.get("cart.wasm.map") as string;
  const exported = program!.filesByName.get(entry.replace(/\.ts$/, ""))?.exports ?? [];
  const declaredAt = new Map([...exported].map(([name, element]) => [name, placeOf(element)]));
  return { ...data!, wasm, sourceMap, entry, declaredAt, sources };
}

/** A library function that is inlined leaves no trace of the line that called it. */
function keepLibraryCalls(tools: typeof binaryen, module: binaryen.Module): void {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const { name, body } = tools.getFunctionInfo(module.getFunctionByIndex(index));
    if (!body || !name.startsWith("~lib/") || /#[gs]et:|__link|__free/.test(name)) continue;
    tools.setPassArgument("no-inline", name);
    module.runPasses(["no-inline"]);
  }
}

/** `index.ts:3:7` is what editors and terminals make a link of. */
function withPlainPlaces(messages: string): string {
  return messages.replace(/ in (.+)\((\d+),(\d+)\)$/gm, " in $1:$2:$3");
}
