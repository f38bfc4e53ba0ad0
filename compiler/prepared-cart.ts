// A compiled cart, checked against the chip and made ready for every host.
import type { Board } from "../boards/board.ts";
import { DEFAULT_BOARD } from "../boards/index.ts";
import type { CartInfo } from "./cart-info.ts";
import {
  CHAIN_BUDGETS,
  type CartSource,
  type ChipCart,
  type ChipMemory,
  chipCartOf,
} from "./link/chip-cart.ts";
import { buildImage, type BuiltImage } from "./link/image.ts";
import type { Compiled } from "./asc/compile.ts";
import type { Declared } from "./folder/cart-file.ts";
import type { Generated } from "./folder/plug-in.ts";
import { withDebugInfo } from "./guard/debug-info.ts";
import { guard, type Guarded } from "./guard/guard.ts";
import { SourceLines } from "./checks/source-lines.ts";
import { Refusals } from "./checks/refusals.ts";
import { UserError } from "./user-error.ts";
import { readWasm, type Wasm } from "./wasm/reader.ts";
import { WasmWriter } from "./wasm/writer.ts";

export type CompiledCart = Compiled &
  CartSource &
  Declared &
  Omit<Generated, "files" | "art"> & { folder: string };

export class PreparedCart {
  readonly info: CartInfo;
  readonly chip: ChipCart;
  readonly places: SourceLines;
  private guardedWasm?: Guarded;
  private readonly wasm: Wasm;
  private readonly refusals: Refusals;

  /** CartProblems say what the chip cannot do, with the line and a remedy. */
  constructor(
    readonly compiled: CompiledCart,
    private readonly memory?: ChipMemory,
  ) {
    const { name, id, palette, patterns, stopMessage, declarations, wasm, sourceMap } = compiled;
    this.wasm = readWasm(wasm);
    this.places = new SourceLines(this.wasm, sourceMap);
    this.refusals = new Refusals(compiled, this.wasm, this.places);
    this.chip = this.refusals.checking(() => chipCartOf(compiled, memory));
    const { memoryBytes, drawQueueBytes } = this.chip;
    const art = { palette, patterns, sprites: compiled.sprites };
    this.info = { name, id, ...art, stopMessage, declarations, memoryBytes, drawQueueBytes };
  }

  /** The Wasm for any host, without the functions' names. */
  plain(): Uint8Array<ArrayBuffer> {
    const writer = new WasmWriter(this.wasm);
    writer.exportGlobals();
    return writer.finish(this.info);
  }

  /** The Wasm for the simulator. */
  guarded(): Uint8Array<ArrayBuffer> {
    return this.guard().bytes;
  }

  /** The same, with what a browser's developer tools need to show its source. */
  debuggable(): Uint8Array {
    return withDebugInfo(this.guard(), this.compiled);
  }

  /** The same, with a count of cycles for each source line. */
  profiled(): Uint8Array<ArrayBuffer> {
    return guard(this.wasm, this.places, this.info, this.asFlashed().packed, true).bytes;
  }

  /** Each form in which an image may hold the cart. A full image has fewer chains. */
  get chipWays(): ChipCart[] {
    return CHAIN_BUDGETS.map((bytes) => chipCartOf(this.compiled, this.memory, bytes));
  }

  /** The cart as the image whose log quotes this CRC holds it. */
  chipWithCrc(crc: number): ChipCart | undefined {
    return this.chipWays.find((way) => way.crc === crc);
  }

  imageFor(board: Board): BuiltImage {
    return this.refusals.placing(() => buildImage(this.compiled, board));
  }

  /** The form whose speed the simulator has: that in the default board's image, if it fits there. */
  private asFlashed(): ChipCart {
    const { chip, compiled, memory = DEFAULT_BOARD.memory } = this;
    const hasRoom = memory.ramBytes > DEFAULT_BOARD.memory.ramBytes;
    if (hasRoom || chip.packed.chains.length === 0) return chip;
    try {
      return chipCartOf(compiled, memory, buildImage(compiled, DEFAULT_BOARD).chainBytes);
    } catch (error) {
      if (error instanceof UserError) return chip;
      throw error;
    }
  }

  private guard(): Guarded {
    const info = { ...this.info, variables: this.compiled.variables };
    return (this.guardedWasm ??= guard(this.wasm, this.places, info, this.asFlashed().packed));
  }
}
