// What the chip cannot do, told with the cart's own line and a remedy.
import { UserError } from "../../sim/console/user-error.ts";
import { CONTRACT_EXPORTS, CONTRACT_IMPORTS } from "../contract.ts";
import { LIBRARY_NAME } from "../paths.ts";
import { Refusal } from "../port/index.ts";
import type { Compiled } from "./compiler.ts";
import type { Places } from "./places.ts";
import { FUNCTION_KIND, type Wasm } from "./wasm.ts";

const FLOATS =
  "the chip has no floats. Write i32 for number, f32 and f64, and count fractions in hundredths " +
  "or the like. For Math.abs, min and max there are abs, min and max; for Math.random, " +
  `randomBelow from "${LIBRARY_NAME}"; for parseInt, I32.parseInt.`;
const WIDE =
  "the chip has no i64 or u64. Use i32 or u32, and two of them where the range is not enough. " +
  "A literal above 4294967295 is an i64 too.";

function remedyFor({ functionName, reason }: Refusal): string {
  if (reason === "it uses floats" || functionName === "env.seed") return FLOATS;
  if (reason === "it uses i64") return WIDE;
  if (!/\bimport/.test(reason)) return `the chip cannot run this: ${reason}.`;
  const known = CONTRACT_IMPORTS.map(({ module, name }) => `${module}.${name}`);
  return (
    `${functionName}: ${reason}. The console's imports are ${known.join(", ")}. ` +
    `Take it out, or import what you need from "${LIBRARY_NAME}".`
  );
}

export class Refusals {
  constructor(
    private readonly compiled: Compiled,
    private readonly wasm: Wasm,
    private readonly places: Places,
  ) {}

  /** Hosts call the contract's exports blindly, so one of another shape must not pass. */
  checkExports(): void {
    for (const { name, parameters, result, optional } of CONTRACT_EXPORTS) {
      const found = this.wasm.exports.find((candidate) => candidate.name === name);
      if (!found && optional) continue;
      const own = found?.kind === FUNCTION_KIND ? this.wasm.functions[found.index] : undefined;
      const fits =
        own && own.parameters.length <= parameters.length && (own.results[0] || result !== "value");
      if (fits) continue;
      const typed = parameters.map((parameter) => `${parameter}: i32`).join(", ");
      const wanted = `export function ${name}(${typed}): ${result === "value" ? "i32" : "void"}`;
      const place = this.compiled.declaredAt.get(name) ?? this.compiled.entry;
      const cause = found ? `the console calls ${name}, so it must be` : "a cart needs";
      throw new UserError(`${place}: ${cause} "${wanted}".`);
    }
  }

  /** Runs a stage of the build, and gives what that refuses a place in the source. */
  placing<T>(stage: () => T): T {
    try {
      return stage();
    } catch (error) {
      const message = error instanceof UserError && this.placed(error);
      throw message ? new UserError(message) : error;
    }
  }

  private placed(error: UserError): string | undefined {
    const { entry, largestData } = this.compiled;
    if (error instanceof Refusal) return `${this.placeOf(error) ?? entry}: ${remedyFor(error)}`;
    if (error.message.includes("too much RAM")) {
      const { place, bytes } = largestData;
      const share = place ? ` What this line declares takes ${bytes}.` : "";
      return `${place ?? entry}: ${error.message}${share}`;
    }
    if (!error.message.includes("too much flash")) return undefined;
    const [largest] = this.wasm.functions
      .filter(({ code }) => this.places.at(code[0]?.at))
      .sort((a, b) => b.code.length - a.code.length);
    const place = this.places.at(largest.code[0].at);
    return `${place}: ${error.message} Its largest function begins at this line.`;
  }

  private placeOf({ wasmOffsets, functionName }: Refusal): string | undefined {
    const imported = this.wasm.functions.find(({ imported }) => imported === functionName);
    return (
      wasmOffsets.map((offset) => this.places.at(offset)).find(Boolean) ??
      (imported && this.places.callerOf(imported))
    );
  }
}
