// Runs the AssemblyScript compiler in this process, with nothing written to disk.
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import type binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import asconfig from "../../asconfig.json" with { type: "json" };
import { UserError } from "../../sim/console/user-error.ts";
import { ROOT } from "../paths.ts";
import { installLibrary } from "./library.ts";

export interface Compiled {
  /** With the functions' names. */
  wasm: Uint8Array<ArrayBuffer>;
  sourceMap: string;
  /** Where the static data ends and the heap may begin; a multiple of 4. */
  staticBytes: number;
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
  let staticBytes = 0;
  const afterCompile = (module: binaryen.Module): void => {
    staticBytes = endOfData(module);
    keepLibraryCalls(tools, module);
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
      transforms: [...transforms, { afterCompile } as Transform],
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
  return { wasm, sourceMap: output.get("cart.wasm.map") as string, staticBytes, sources };
}

/** Before it is optimised, a module has a segment for all of its static data, zeros too. */
function endOfData(module: binaryen.Module): number {
  let end = memoryBase;
  for (let index = 0; index < module.getNumMemorySegments(); index++) {
    const { offset, data } = module.getMemorySegmentInfo(`${index}`);
    end = Math.max(end, offset + data.byteLength);
  }
  return (end + 3) & ~3;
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
