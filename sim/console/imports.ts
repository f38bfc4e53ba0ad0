import type { EnvImports, HalImports } from "./calls.ts";
import type { CartInfo } from "../../compiler/cart-info.ts";
import type { Screen } from "./screen.ts";
import { Cause, Stop } from "./trap.ts";

/** What a cart imports. It exists before the instance, so it is given the memory afterwards. */
export class Imports {
  memory: Uint8Array = new Uint8Array();
  powerUpSeed = 0;
  onLog?: (text: string) => void;
  readonly modules: WebAssembly.Imports;

  constructor(screen: Screen, { memoryBytes }: CartInfo) {
    const hal: HalImports = {
      fill: screen.fill.bind(screen),
      cell: screen.cell.bind(screen),
      glyph: screen.glyph.bind(screen),
      border: screen.border.bind(screen),
      sprite: screen.sprite.bind(screen),
      bitmap: (x, y, width, height, bits, ink, paper) =>
        screen.bitmap(x, y, width, height, this.memory.subarray(bits >>> 0), ink, paper),
    };
    const env: EnvImports = {
      "console.log": (address) => {
        const text = this.stringAt(address);
        this.onLog?.(text);
      },
      abort: (message) => {
        throw new Stop((message && this.stringAt(message)) || Cause.Abort);
      },
      memoryBytes: () => memoryBytes,
      powerUpSeed: () => this.powerUpSeed,
    };
    this.modules = { hal, env: { ...env } };
  }

  private stringAt(address: number): string {
    const { buffer, byteOffset, length } = this.memory;
    const isInside = address >= 4 && address <= length;
    const bytes = isInside ? new DataView(buffer, byteOffset).getUint32(address - 4, true) : NaN;
    if (!(address + bytes <= length)) throw new Stop(Cause.Memory);
    return new TextDecoder("utf-16le").decode(this.memory.subarray(address, address + bytes));
  }
}
