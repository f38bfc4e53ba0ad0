// What the chip cannot do, told with the cart's own line and a remedy.
import { UserError } from "../user-error.ts";
import { CartProblems, type Problem, refuse } from "../problems.ts";
import { CONTRACT_EXPORTS, CONTRACT_IMPORTS } from "../contract-functions.ts";
import { spriteBytes } from "../link/sprite-bytes.ts";
import { LIBRARY_NAME } from "../paths.ts";
import { Refusal } from "../pack-cart.ts";
import type { Compiled } from "../asc/compile.ts";
import { type CartSource, chipCartOf } from "../link/chip-cart.ts";
import { ImageTooLarge } from "../link/image.ts";
import type { SourceLines } from "./source-lines.ts";
import {
  addUsage,
  describeUsage,
  fileOf,
  flashUsageOf,
  type SizeAdvice,
  type Usage,
} from "./usage.ts";
import {
  FUNCTION_KIND,
  type Instruction,
  isAccess,
  Op,
  type Wasm,
  type WasmFunction,
} from "../wasm/reader.ts";

/** The packed code's own limits, which a cart meets only when it is too large for the controller. */
const BEYOND_ANY_FLASH = /bytes of code|a branch can cross/;
/** What lies before a string or an array in static data. */
const HEADER_BYTES = 20;

function remedyFor({ functionName, reason }: Refusal): string {
  if (/^env\.(Date|performance)\.now$/.test(functionName)) {
    return "the chip has no clock but `step`, which runs once a millisecond. Use `millis()` or `every(ms)`.";
  }
  if (!/\bimport/.test(reason)) return `the chip cannot run this: ${reason}.`;
  const known = CONTRACT_IMPORTS.map(({ module, name }) => `${module}.${name}`);
  return (
    `${functionName}: ${reason}. The console's imports are ${known.join(", ")}. ` +
    `Take it out, or import what you need from "${LIBRARY_NAME}".`
  );
}

/** A piece of data with a smaller share of it all is not what the message should point at. */
const WORTH_NAMING = 0.2;

export class Refusals {
  constructor(
    private readonly compiled: Compiled & CartSource & { sizeAdvice?: SizeAdvice },
    private readonly wasm: Wasm,
    private readonly places: SourceLines,
  ) {}

  /** Runs the port, and lists what it refuses together with all else that is wrong. */
  checking<T>(port: () => T): T {
    const problems = [...this.exportProblems(), ...this.compiled.miscompiled];
    try {
      const result = this.placing(port);
      if (problems.length === 0) return result;
    } catch (error) {
      if (error instanceof CartProblems) problems.push(...error.problems);
      // The port has its own, poorer words for a missing export.
      else if (problems.length === 0 || !(error instanceof UserError)) throw error;
    }
    throw new CartProblems(problems);
  }

  /** Hosts call the contract's exports blindly, so one of another shape must not pass. */
  private *exportProblems(): Generator<Problem> {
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
      yield { place, message: `${cause} "${wanted}".` };
    }
  }

  /** Runs a stage of the build, and gives what that refuses a place in the source. */
  placing<T>(stage: () => T): T {
    try {
      return stage();
    } catch (error) {
      throw error instanceof UserError ? this.place(error) : error;
    }
  }

  private place(error: UserError): UserError {
    if (error instanceof Refusal && BEYOND_ANY_FLASH.test(error.reason)) {
      return this.atLargestFunction(
        `The cart needs too much flash: ${error.reason}. Take out some code.`,
      );
    }
    if (error instanceof Refusal) {
      const problems = [error, ...error.others].map((refusal, index) => ({
        place: this.placeOf(refusal, index) ?? this.compiled.entry,
        message: remedyFor(refusal),
      }));
      return new CartProblems(problems);
    }
    if (error.message.includes("too much RAM")) return this.atLargestData(error.message);
    if (error instanceof ImageTooLarge) return this.withFlashUsage(error);
    return error;
  }

  private atLargestData(message: string): never {
    const { dataPieces, staticBytes, sizeAdvice, entry } = this.compiled;
    const [{ start, bytes, place: declared }] = dataPieces;
    const pointsInto = ({ op, operands }: Instruction): boolean => {
      const address = op === Op.Const || isAccess(op) ? operands.at(-1)! : NaN;
      return address >= start && address <= start + HEADER_BYTES;
    };
    const place = declared ?? this.firstPlaceOf(pointsInto);
    const usage: Usage = new Map();
    for (const piece of dataPieces)
      addUsage(usage, fileOf(piece.place ?? "other data"), piece.bytes);
    const listing = this.listing("RAM", usage);
    if (!place || bytes < staticBytes * WORTH_NAMING)
      refuse(sizeAdvice?.place ?? entry, message + listing);
    refuse(place, `${message} The data of this line takes ${bytes}.${listing}`);
  }

  private withFlashUsage({ message, sizes }: ImageTooLarge): never {
    const { sizeAdvice } = this.compiled;
    const usage = flashUsageOf(chipCartOf(this.compiled, sizes.board.memory).packed, this.places);
    for (const sprite of this.compiled.sprites) usage.set(sprite.file, spriteBytes(sprite).length);
    for (const { kind, flashBytes } of sizes.parts) {
      if (kind !== "cart") addUsage(usage, "the console", flashBytes);
    }
    const listing = this.listing("flash", usage);
    if (sizeAdvice) refuse(sizeAdvice.place, message + listing);
    return this.atLargestFunction(message, listing);
  }

  private listing(memory: string, usage: Usage): string {
    const { sizeAdvice } = this.compiled;
    const lines = [`\nBytes of ${memory}:`, describeUsage(usage, sizeAdvice), sizeAdvice?.remedy];
    return lines.filter(Boolean).join("\n");
  }

  private atLargestFunction(message: string, listing = ""): never {
    const [largest] = this.wasm.functions
      .filter(({ code }) => this.places.at(code[0]?.at))
      .sort((a, b) => b.code.length - a.code.length);
    if (!largest) refuse(this.compiled.entry, message + listing);
    refuse(
      this.places.at(largest.code[0].at)!,
      `${message} Its largest function begins at this line.${listing}`,
    );
  }

  private placeOf(
    { wasmOffsets, functionName, reason }: Refusal,
    index: number,
  ): string | undefined {
    if (reason.endsWith("imported global")) {
      // Imported globals are numbered first, and refused in their order.
      return this.firstPlaceOf(({ op, operands }) => op === Op.GlobalGet && operands[0] === index);
    }
    const imported = this.wasm.functions.find(({ imported }) => imported === functionName);
    return (
      wasmOffsets.map((offset) => this.places.at(offset)).find(Boolean) ??
      (imported && this.places.callerOf(imported))
    );
  }

  private firstPlaceOf(isWanted: (instruction: Instruction) => boolean): string | undefined {
    const users = this.wasm.functions.filter(({ code }) => code.some(isWanted));
    // The optimiser may have folded a constant into an earlier line, but not the access that uses it.
    const placeIn = ({ code }: WasmFunction): string | undefined => {
      const rest = code.slice(code.findIndex(isWanted));
      const use = rest[0].op === Op.Const && rest.find(({ op }) => isAccess(op) || op === Op.Call);
      return this.places.at((use || rest[0]).at);
    };
    return (
      users.map(placeIn).find(Boolean) ??
      users.map((user) => this.places.callerOf(user)).find(Boolean)
    );
  }
}
