// Prints what a board's log says, with the source lines of its traps.
import type { Board } from "../../boards/board.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { UserError } from "../../compiler/user-error.ts";
import type { RunningBoard } from "../../probe/follow-log.ts";
import type { LogLine } from "../../probe/log-records.ts";
import type { FollowedGame } from "../../sim/console/script/followed-game.ts";
import { isHangNotice, Notices, unescaped } from "../../sim/console/script/notices.ts";
import type { LoggedTrap } from "../../sim/console/script/replay.ts";
import { CartTrap } from "../../sim/console/trap.ts";
import { imageOfCarts } from "../collection.ts";
import { onSimulator } from "../run/hosts.ts";
import { Subject } from "../run/subject.ts";
import type { Builds } from "./builds.ts";
import { printAt } from "./print.ts";

const CPU_FAULT = /^CPU fault: .* at ([0-9A-F]{8})/;

export class Narrator {
  /** Holds a T line until the F line with its cause has come. */
  private trap?: Notices;
  private announcedCrc?: number;

  constructor(
    private readonly board: Board,
    private readonly carts: readonly PreparedCart[],
    private readonly builds: Builds,
  ) {}

  /** `game` has taken the line already. */
  async tell(line: LogLine, game: FollowedGame | undefined, board: RunningBoard): Promise<void> {
    const { kind, step } = line;
    const text = unescaped(line.text);
    if (kind === "T") this.trap = new Notices();
    if (kind === "T" || kind === "F") this.trap?.add({ ...line, line: 0, sequence: 0 });
    const trap = this.trap?.traps[0];

    if (trap?.cause) return this.tellTrap(trap);
    // The line with the cause was lost, but the place is worth knowing without it.
    if (trap && kind === "L") return this.tellTrap({ ...trap, cause: "it stopped here" });

    if (kind === "G") this.announce(game!);
    else if (kind === "L") printAt(step, `Lines lost: ${text}. This game cannot be replayed.`);
    else if (kind === "C") printAt(step, text);
    else if (kind === "F" && isHangNotice(text) && game) this.tellHang(text, game);
    else if (kind === "F") printAt(step, text);

    const faultAt = kind === "F" && CPU_FAULT.exec(text)?.[1];
    if (faultAt) void this.tellFunctionAt(parseInt(faultAt, 16), step, board);
  }

  private cartWith(crc: number): PreparedCart | undefined {
    return this.builds.get(crc)?.cart;
  }

  private announce({ id, crc }: FollowedGame): void {
    if (crc === this.announcedCrc) return;
    this.announcedCrc = crc;
    const cart = this.cartWith(crc);
    if (cart) return console.error(`It runs ${cart.info.name}, as the source builds now.`);
    const namesake = this.carts.find(({ info }) => info.id === id);
    const [what, remedy] = namesake
      ? [
          `build of ${namesake.info.name} than the source`,
          "Give the options that it was flashed with",
        ]
      : [
          `cart than ${this.carts.map(({ info }) => info.name).join(" or ")}`,
          "Name its folder with --cart",
        ];
    console.error(
      `The board holds another ${what}, so no source lines or variables are shown. ` +
        `${remedy}, or flash again with "flash --monitor".`,
    );
  }

  private async tellTrap(logged: LoggedTrap): Promise<void> {
    this.trap = undefined;
    const cart = this.cartWith(logged.crc);
    const trap = cart && (await Subject.from(cart).traced(logged));
    const unknown = `The cart stopped: ${logged.cause}. It is another build, so its line is unknown.`;
    printAt(logged.step, trap ? new CartTrap(trap.reason, trap.places).message : unknown);
  }

  /** The watchdog logs no place, so the simulator plays the game to find it. */
  private tellHang(notice: string, game: FollowedGame): void {
    printAt(game.end, notice);
    const cart = this.cartWith(game.crc);
    if (!cart || game.ending !== "hang") return;
    const { dialect } = Subject.from(cart);
    const replay = game.replayIn(dialect);
    const { stopped } = onSimulator(dialect.cartFor(replay.block), { ...replay, notes: [] });
    if (stopped instanceof CartTrap) {
      printAt(game.end, new CartTrap(stopped.reason, stopped.places).message);
    }
  }

  /** A CPU fault is in the console's C. Its function is named only if the board holds the same code. */
  private async tellFunctionAt(
    address: number,
    step: number,
    running: RunningBoard,
  ): Promise<void> {
    const image = await imageOfCarts(this.carts, this.board).catch((error) =>
      error instanceof UserError ? undefined : Promise.reject(error),
    );
    const symbol = image && new Symbols(image.elf).at(address);
    const offset = (symbol?.address ?? -1) - this.board.memory.flashStart;
    if (!image || !symbol || offset < 0 || offset >= image.bin.length) return;
    const code = await running.read(symbol.address, symbol.size);
    const isSame = Buffer.compare(code, image.bin.subarray(offset, offset + symbol.size)) === 0;
    printAt(
      step,
      isSame
        ? `That is in the console's function ${symbol.name}.`
        : "The board holds another build, so the place is unknown.",
    );
  }
}
