// A cart's Wasm globals as bytes, laid out as on the chip.
import { GLOBAL_EXPORT, type GlobalType } from "../../compiler/cart-info.ts";

const VIEW_TYPES = { i32: "Int32", i64: "BigInt64", f32: "Float32", f64: "Float64" } as const;

export class Globals {
  /** Up to the end of the last one that can change. */
  readonly bytes: number;
  private readonly all: { at: number; type: GlobalType; global: WebAssembly.Global }[];

  constructor(exports: WebAssembly.Exports) {
    this.all = Object.entries(exports)
      .filter(([name]) => name.startsWith(GLOBAL_EXPORT))
      .map(([name, global]) => {
        // A cart that was built before floats names no type.
        const [word, type = "i32"] = name.slice(GLOBAL_EXPORT.length).split(" ");
        return { at: 4 * +word, type: type as GlobalType, global: global as WebAssembly.Global };
      });
    const last = this.all.at(-1);
    this.bytes = last ? last.at + (last.type.endsWith("64") ? 8 : 4) : 0;
  }

  save(view: DataView): void {
    for (const { at, type, global } of this.all) {
      view[`set${VIEW_TYPES[type]}`](at, global.value as never, true);
    }
  }

  restore(view: DataView): void {
    for (const { at, type, global } of this.all) {
      global.value = view[`get${VIEW_TYPES[type]}`](at, true);
    }
  }
}
