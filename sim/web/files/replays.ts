// Scripts and pictures, in and out of the page.
import { enlarge } from "../../console/picture.ts";
import { Playback } from "../../console/playback.ts";
import type { Dialect } from "../../console/script/dialect.ts";
import { checkScriptSize, notesAfter } from "../../console/script/read.ts";
import type { Replay, Script } from "../../console/script/replay.ts";
import { writeScript } from "../../console/script/write.ts";
import { CartTrap } from "../../console/trap.ts";
import type { App } from "../app.ts";
import { ReplayPlayer } from "../game/replay-player.ts";
import { playThrough } from "../game/slices.ts";
import { paint } from "../ui/dom.ts";
import { withProgress } from "../ui/notices.ts";
import { holdsProgress, importProgress } from "./progress-file.ts";
import { readInWorker } from "./reader.ts";
import { blame, download } from "./transfer.ts";

const PICTURE_SCALE = 4;

/** Each has carts of its own, which are never saved, so that a replay cannot touch the records. */
export type LoadDialect = () => Promise<Dialect>;

export class ReplayFiles {
  /** Only the file that was chosen last opens. */
  private requests = 0;

  constructor(
    private readonly app: App,
    private readonly loadDialect: LoadDialect,
  ) {}

  /** `game` is one of a capture's. By default it is the last, or the one before a damaged last. */
  async open(file: File, game?: number): Promise<void> {
    const { app } = this;
    const request = ++this.requests;
    app.suspend();
    try {
      checkScriptSize(file.size);
      if (await holdsProgress(file)) return await importProgress(app, file);
      const reading = await withProgress(`Reading ${file.name}`, async () =>
        readInWorker(new Uint8Array(await file.arrayBuffer()), game),
      );
      const { games } = reading;
      if ("refusal" in reading) {
        app.notify(`${file.name}: ${reading.refusal}`);
        if (!game && games > 1 && request === this.requests) await this.open(file, games - 1);
        return;
      }
      const { script } = reading;
      const cart = (await this.loadDialect()).cartFor(script.block);
      if (request !== this.requests) return;
      // The player may have resumed while the file was read.
      app.suspend();
      const player = (app.replay = new ReplayPlayer(cart, script, file.name));
      const choose = (other: number): void => void this.open(file, other);
      if (games > 1) player.capture = { game: game ?? games, games, choose };
      player.notes.push(...script.notes);
      await this.check(player, script);
    } catch (error) {
      blame(file, error, app.notify);
    }
  }

  async download(replay: Replay): Promise<void> {
    const dialect = await this.loadDialect();
    const cart = dialect.cartFor(replay.block);
    await this.playOut(new Playback(cart, replay), "Preparing the download", () => true);
    const { fileName, title } = dialect.outcomeOf(cart);
    download(`${fileName}.txt`, new Blob([writeScript(replay, title)], { type: "text/plain" }));
  }

  async downloadPicture(): Promise<void> {
    const { cart } = this.app;
    const canvas = document.createElement("canvas");
    this.app.draw();
    paint(canvas, enlarge(cart.screen.picture, PICTURE_SCALE));
    const { fileName } = (await this.loadDialect()).outcomeOf(cart);
    canvas.toBlob((png) => download(`${fileName}.png`, png!));
  }

  /** Some notes show only at the end, which the viewer may never reach. */
  private async check(player: ReplayPlayer, script: Script): Promise<void> {
    const dialect = await this.loadDialect();
    const cart = dialect.cartFor(script.block);
    const isOpen = (): boolean => this.app.replay === player;
    const playback = new Playback(cart, script);
    const trap = await this.playOut(playback, `Checking ${player.name}`, isOpen);
    if (!isOpen()) return;
    player.notes.push(...(trap ? [trap.message] : notesAfter(script, dialect, cart)));
    if (playback.scores.mismatch) player.notes.push(playback.scores.mismatch);
    for (const note of player.notes) this.app.notify(`${player.name}: ${note}`);
  }

  private playOut(
    playback: Playback,
    label: string,
    isWanted: () => boolean,
  ): Promise<CartTrap | undefined> {
    return withProgress(label, async (show) => {
      try {
        await playThrough(playback, (fraction) => {
          show(fraction);
          return isWanted();
        });
      } catch (error) {
        if (error instanceof CartTrap) return error;
        throw error;
      }
    });
  }
}
