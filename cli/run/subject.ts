// The cart that `run` plays: Tetris as it was built, or the one in a folder.
import type { Board } from "../../boards/board.ts";
import { builtImage } from "../../sim/board/play.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import type { Image } from "../../sim/board/virtual-board.ts";
import { CartHost } from "../../sim/console/host.ts";
import { Dialect } from "../../sim/console/script/dialect.ts";
import type { LoggedTrap } from "../../sim/console/script/replay.ts";
import { CartTrap, Cause } from "../../sim/console/trap.ts";
import { Cart } from "../../sim/tetris/tetris-host.ts";
import { prepareCart } from "../carts.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import type { ChipMemory } from "../../compiler/link/chip-cart.ts";
import { CartProblems } from "../../compiler/problems.ts";
import type { BuiltImage } from "../../compiler/link/image.ts";
import { loadDialect } from "../load-tetris.ts";
import { releasedImage } from "./released-image.ts";

const loaded = ({ bin, elf }: BuiltImage): Image => ({ bin, symbols: new Symbols(elf) });

export class Subject {
  private constructor(
    readonly dialect: Dialect,
    private prepared?: PreparedCart,
  ) {}

  static async of(dir?: string, modes?: string[], chip?: ChipMemory): Promise<Subject> {
    if (dir === undefined && !modes) return new Subject(loadDialect());
    return Subject.from(await prepareCart(dir, modes, chip));
  }

  static from(prepared: PreparedCart): Subject {
    const module = new WebAssembly.Module(prepared.guarded());
    const isTetris = prepared.compiled.companion === "tetris";
    const dialect = isTetris ? loadDialect(new Cart(module)) : new Dialect(new CartHost(module));
    return new Subject(dialect, prepared);
  }

  /** Why the cart does not fit a board, if it was built just now and does not. */
  tooLargeFor(board: Board): string | undefined {
    try {
      this.prepared?.imageFor(board);
    } catch (error) {
      if (error instanceof CartProblems) return error.message;
      throw error;
    }
  }

  /** The firmware with this one of the dialect's carts in it. */
  imageFor(cart: CartHost, board: Board): Image {
    if (cart === this.dialect.cart) {
      return this.prepared ? loaded(this.prepared.imageFor(board)) : builtImage(board);
    }
    return loaded(releasedImage(board));
  }

  /** A copy of the cart that counts the cycles of each line. Nothing for an earlier release's. */
  async profiled(cart: CartHost): Promise<CartHost | undefined> {
    if (cart !== this.dialect.cart) return undefined;
    const module = new WebAssembly.Module((this.prepared ??= await prepareCart()).profiled());
    const copy = cart instanceof Cart ? new Cart(module) : new CartHost(module);
    copy.meter.panel = cart.meter.panel;
    return copy;
  }

  /** A board's trap with its lines. Nothing if the source no longer builds to what the board ran. */
  async traced({
    crc,
    step,
    addresses,
    cause = Cause.Abort,
  }: LoggedTrap): Promise<CartTrap | undefined> {
    const prepared = (this.prepared ??= await prepareCart());
    const chip = prepared.chipWithCrc(crc);
    if (!chip) return undefined;
    const offsets = addresses.flatMap((address) => chip.packed.wasmOffsetsAt(address));
    const lines = offsets.flatMap((offset) => prepared.places.at(offset) ?? []);
    return new CartTrap(cause, lines, step);
  }
}
