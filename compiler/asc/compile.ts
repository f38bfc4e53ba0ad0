// Runs the AssemblyScript compiler in this process, with nothing written to disk.
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Parser, Program } from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";
import type { Transform } from "assemblyscript/transform";
import asconfig from "../../asconfig.json" with { type: "json" };
import type { SpriteArt } from "../../assembly/console/art/art.ts";
import { interfaceProblems } from "../checks/interfaces.ts";
import { refuseEarlyUse } from "../checks/stored-too-early.ts";
import { CartProblems, type Problem } from "../problems.ts";
import { ROOT } from "../paths.ts";
import type { Variables } from "../variables.ts";
import { VariableFinder } from "./describe-variables.ts";
import { evaluateOnce } from "./evaluate-once.ts";
import { installLibrary } from "./library.ts";
import { optimised } from "./optimiser.ts";
import { CallGraph } from "./roots/call-graph.ts";
import { addRoots, askForMarkers } from "./roots/index.ts";
import { sourceReads } from "./source-reads.ts";
import { takeSprites } from "./sprite-calls.ts";
import { placeOf, type StaticData, staticDataOf } from "./static-data.ts";
import { addStoredFields, type StoredField } from "./stored-fields.ts";

export interface Compiled extends StaticData {
  /** With the functions' names. */
  wasm: Uint8Array<ArrayBuffer>;
  sourceMap: string;
  /** The text of each of its own files, by the name that the source map has for it. */
  sources: ReadonlyMap<string, string>;
  variables: Variables;
  /** The file that the cart begins with, and the line of each thing that it exports. */
  entry: string;
  declaredAt: ReadonlyMap<string, string | undefined>;
  /** What AssemblyScript has compiled wrongly, without a word. */
  miscompiled: Problem[];
  sprites: readonly SpriteArt[];
}

const { transform: plugIns, optimizeLevel, shrinkLevel, memoryBase } = asconfig.options;
const OVERRIDES = "compiler/asc/overrides-transform.mjs";

/**
 * `entry` is relative to `base`, as the files' names in messages will be. `generated` has source to
 * read in place of the disk's, by absolute path.
 */
export async function compile(
  base: string,
  entry: string,
  flags: string[],
  generated: ReadonlyMap<string, string> = new Map(),
): Promise<Compiled> {
  // Not before a cart is compiled, since they take most of a second to load.
  const { default: asc } = await import("assemblyscript/asc");
  const { default: tools } = await import("assemblyscript/binaryen");
  const syntax = await import("assemblyscript");
  installLibrary(asc.libraryFiles);

  let sprites: SpriteArt[] = [];
  let storedFields: StoredField[] = [];
  let program: Program;
  let output: StaticData & Pick<Compiled, "wasm" | "sourceMap" | "variables">;
  // asc is asked neither to optimise nor to emit, so the code generator learns the levels here.
  class Finisher implements Partial<Transform> {
    declare program: Program;
    afterParse(parser: Parser): void {
      evaluateOnce(syntax, parser);
      storedFields = addStoredFields(syntax, parser, entry);
      sprites = takeSprites(syntax, parser, dirname(resolve(base, entry)));
      program = this.program;
      program.options.optimizeLevelHint = optimizeLevel;
      program.options.shrinkLevelHint = shrinkLevel;
      askForMarkers(program);
    }
    afterCompile(module: binaryen.Module): void {
      const data = staticDataOf(tools, module, program);
      const graph = new CallGraph(tools, module);
      refuseEarlyUse(storedFields, program, graph);
      const finder = new VariableFinder(tools, module, program, graph, entry);
      data.staticBytes += addRoots(tools, module, program, graph);
      output = { ...data, ...optimised(tools, module, program), variables: finder.describe() };
    }
  }
  const transforms = await Promise.all(
    [OVERRIDES, ...plugIns].map(
      async (file) => (await import(pathToFileURL(join(ROOT, file)).href)).default,
    ),
  );
  const { error, stderr } = await asc.main(
    [
      ...[entry, "--baseDir", base, "--sourceMap", "--noValidate", "--noEmit"],
      ...["--runtime", "stub", "--memoryBase", `${memoryBase}`],
      ...["--noColors", ...flags],
    ],
    {
      transforms: [...transforms, Finisher],
      readFile: (name, folder) => {
        // The options above are the only ones under which a cart suits the chip.
        if (name.endsWith("asconfig.json")) return null;
        const file = resolve(folder, name);
        sourceReads.emit("read", file);
        return generated.get(file) ?? textOf(file);
      },
    },
  );
  if (error instanceof CartProblems) throw error;
  if (error) throw problemsIn(stderr.toString().trim() || error.message, entry);
  const exported = program!.filesByName.get(entry.replace(/\.ts$/, ""))?.exports ?? [];
  const declaredAt = new Map([...exported].map(([name, element]) => [name, placeOf(element)]));
  const own = program!.sources.filter(({ isLibrary }) => !isLibrary);
  const sources = new Map(own.map(({ normalizedPath, text }) => [normalizedPath, text]));
  return {
    ...output!,
    sources,
    sprites,
    entry,
    declaredAt,
    miscompiled: interfaceProblems(program!),
  };
}

/** The compiler tries each place where an import might lie, and says itself if none has it. */
function textOf(file: string): string | null {
  try {
    return legacyHookDecode(readFileSync(file));
  } catch {
    return null;
  }
}

function problemsIn(output: string, entry: string): CartProblems {
  // `index.ts:3:7` is what editors and terminals make a link of.
  const text = output.replace(/ in (.+)\((\d+),(\d+)\)$/gm, " in $1:$2:$3");
  // A warning may be about any file, and would hide the error in the one that was just changed.
  const errors = text.split(/^(?=ERROR|WARNING|INFO)/m).filter((it) => !/^(WARNING|INFO)/.test(it));
  const problems = errors.map((error) => ({
    place: / in (.+:\d+):\d+$/m.exec(error)?.[1] ?? entry,
    message: error.split("\n")[0].replace(/^ERROR \w+: /, ""),
  }));
  return new CartProblems(problems, errors.join("").trim());
}
