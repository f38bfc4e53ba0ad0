// `rdc-tetris monitor`: restarts the board, and follows it until Ctrl-C.
import type { Board } from "../../boards/board.ts";
import { withChip } from "../../boards/chips.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { UserError } from "../../compiler/user-error.ts";
import { FlashFailure } from "../../probe/failure.ts";
import { followLog, type News, type RunningBoard } from "../../probe/follow-log.ts";
import { FollowedLog } from "../../sim/console/script/followed-game.ts";
import { findProbe } from "../flash/built-in.ts";
import { explain } from "../flash/outcome.ts";
import { typedOrLastBoard } from "../flash/remembered.ts";
import { prepareCarts } from "../image.ts";
import { buildsOf } from "./builds.ts";
import { CaptureFile } from "./capture-file.ts";
import { Narrator } from "./narrator.ts";
import type { FollowOptions, MonitorOptions } from "./options.ts";
import { WatchedVariables } from "./variables.ts";

export async function monitorBoard(options: MonitorOptions): Promise<void> {
  const board = withChip(await typedOrLastBoard(options.board), options.chip ?? "c6");
  await new Monitor(board, await prepareCarts(board, options), options).run();
}

export class Monitor {
  private readonly log = new FollowedLog();
  private readonly narrator: Narrator;
  private readonly variables: WatchedVariables;
  private readonly capture?: CaptureFile;
  private hasBegun = false;

  /** `carts` are the source as it is now. A UserError says what is wrong with the options. */
  constructor(
    private readonly board: Board,
    private readonly carts: readonly PreparedCart[],
    { watch = [], out }: FollowOptions,
  ) {
    const builds = buildsOf(carts);
    this.narrator = new Narrator(board, carts, builds);
    this.variables = new WatchedVariables(carts, builds, watch);
    if (out !== undefined) this.capture = new CaptureFile(out);
  }

  async run(): Promise<void> {
    const stop = new AbortController();
    const onInterrupt = (): void => stop.abort();
    // npm and a restarted command pass Ctrl-C on as well, so it may come several times.
    process.on("SIGINT", onInterrupt);
    try {
      await followLog(await findProbe(), this.board.memory, stop.signal, (news, board) =>
        this.take(news, board),
      );
      console.error("\nStopped. The board is still running.");
    } catch (error) {
      if (!(error instanceof FlashFailure)) throw error;
      const { reason: cause, message: output } = error;
      throw new UserError(explain([{ programmer: "The built-in driver", cause, output }]));
    } finally {
      if (this.hasBegun) await this.finishCapture();
      process.off("SIGINT", onInterrupt);
    }
  }

  private async take({ lines, stepsBegun }: News, board: RunningBoard): Promise<void> {
    const { log } = this;
    if (!this.hasBegun) await this.begin();
    const frames = [];
    for (const line of lines) {
      frames.push(log.add(line));
      await this.narrator.tell(line, log.game, board);
    }
    if (frames.length) await this.capture?.write(frames);
    if (stepsBegun === undefined) return;
    log.game?.reach(stepsBegun);
    this.variables.follow(log.game, stepsBegun, board);
  }

  private async begin(): Promise<void> {
    await this.capture?.open();
    this.hasBegun = true;
    console.error("The board has restarted. Ctrl-C stops following it, and leaves it running.");
    if (this.carts.length > 1) console.error("Choose a cart on the board.");
  }

  private async finishCapture(): Promise<void> {
    const text = this.log.game?.closingLine;
    if (text) await this.capture?.write([this.log.add({ kind: "K", text, step: 0 })]);
    this.capture?.close();
  }
}
