// Binaryen's part of a build. asc would run about a hundred passes, many of which run dozens more.
// Once the port's own optimiser has had its turn, these few give code that is as small and as fast.
import type { DeclaredElement, Program } from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";
import { connectHooks } from "./hooks.ts";
import { convertAtExports } from "./number-exports.ts";

const PASSES = `
  propagate-debug-locs simplify-globals remove-unused-module-elements dce remove-unused-brs
  inlining propagate-debug-locs dae
  precompute-propagate optimize-instructions simplify-locals-nostructure vacuum local-cse
  coalesce-locals simplify-locals remove-unused-brs precompute optimize-instructions
  duplicate-function-elimination memory-packing remove-unused-module-elements`;

/** In characters of source. */
const LONG_FUNCTION = 6000;

/** Nesting a long function's statements into one expression takes minutes, and overflows the stack. */
function passesFor({ instancesByName }: Program): string[] {
  const hasLongFunction = [...instancesByName].some(([name, element]) => {
    const { range } = (element as DeclaredElement).declaration;
    return (
      "signature" in element && !name.startsWith("~lib/") && range.end - range.start > LONG_FUNCTION
    );
  });
  const passes = hasLongFunction
    ? PASSES.replace(/simplify-locals\S*/g, "simplify-locals-nonesting")
    : PASSES;
  return passes.trim().split(/\s+/);
}

/** asc's own settings for the smallest code. They belong to Binaryen as a whole, not to a module. */
function aimForSize(tools: typeof binaryen): void {
  tools.setOptimizeLevel(4);
  tools.setShrinkLevel(2);
  tools.setFastMath(true);
  tools.setAlwaysInlineMaxSize(2);
  tools.setFlexibleInlineMaxSize(65);
  tools.setOneCallerInlineMaxSize(80);
  tools.setAllowInliningFunctionsWithLoops(false);
  tools.setGenerateStackIR(true);
  tools.setOptimizeStackIR(true);
}

function hasLoop({ instancesByName }: Program, name: string): boolean {
  const element = instancesByName.get(name) as DeclaredElement | undefined;
  return /\b(for|while) *\(/.test(element?.declaration.range.toString() ?? "");
}

/**
 * A function that is inlined here leaves no trace of the line that called it. That line is wanted for
 * the library's traps and for a loop that hangs. The port inlines too, and keeps the trace.
 */
function keepCalls(tools: typeof binaryen, module: binaryen.Module, program: Program): void {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const { name, body } = tools.getFunctionInfo(module.getFunctionByIndex(index));
    const isKept = name.startsWith("~lib/")
      ? !/#[gs]et:|__link|__free/.test(name)
      : hasLoop(program, name);
    if (!body || !isKept) continue;
    tools.setPassArgument("no-inline", name);
    module.runPasses(["no-inline"]);
  }
}

/** The Wasm, with the functions' names, and its source map. */
export function optimised(
  tools: typeof binaryen,
  module: binaryen.Module,
  program: Program,
): { wasm: Uint8Array<ArrayBuffer>; sourceMap: string } {
  aimForSize(tools);
  tools.setDebugInfo(true);
  convertAtExports(tools, module);
  connectHooks(tools, module);
  keepCalls(tools, module, program);
  module.runPasses(passesFor(program));
  const { binary, sourceMap } = module.emitBinary("cart.wasm.map");
  return { wasm: binary as Uint8Array<ArrayBuffer>, sourceMap: sourceMap! };
}
