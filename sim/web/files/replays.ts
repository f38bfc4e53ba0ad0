// Scripts and pictures, in and out of the page.
import type { CartHost } from "../game/host.ts";
import { enlarge } from "../../console/picture.ts";
import { Playback } from "../../console/playback.ts";
import { checkScriptSize } from "../../console/script/read.ts";
import type { Replay, Script } from "../../console/script/replay.ts";
import { writeScript } from "../../console/script/write.ts";
import type { App } from "../app.ts";
import { ReplayPlayer } from "../game/replay-player.ts";
import { paint } from "../ui/dom.ts";
import { blame, download } from "./transfer.ts";

const PICTURE_SCALE = 4;

export interface ReplaySource<Host extends CartHost = CartHost> {
  read(bytes: Uint8Array): Promise<Script>;
  /** A cart of its own, which is never saved, so that a replay cannot touch the records. */
  cartFor(replay: Replay): Promise<Host>;
}

export class ReplayFiles {
  constructor(
    private readonly app: App,
    private readonly source: ReplaySource,
  ) {}

  async open(file: File): Promise<void> {
    const { app, source } = this;
    app.suspend();
    try {
      checkScriptSize(file.size);
      const script = await source.read(new Uint8Array(await file.arrayBuffer()));
      const cart = await source.cartFor(script);
      // The player may have resumed while the file was read.
      app.suspend();
      app.replay = new ReplayPlayer(cart, script, file.name);
      script.notes.forEach(app.notify);
    } catch (error) {
      blame(file, error, app.notify);
    }
  }

  async download(game: Replay): Promise<void> {
    // A game in play grows while it is played through.
    const replay = { ...game, changes: [...game.changes] };
    const cart = await this.source.cartFor(replay);
    new Playback(cart, replay).runTo(replay.end);
    const { file, title } = this.app.game.nameOf(cart);
    download(`${file}.txt`, new Blob([writeScript(replay, title)], { type: "text/plain" }));
  }
}

export function downloadPicture({ cart, game }: App): void {
  const canvas = document.createElement("canvas");
  const name = `${game.nameOf(cart).file}.png`;
  cart.exports.draw();
  paint(canvas, enlarge(cart.screen.picture, PICTURE_SCALE));
  canvas.toBlob((png) => download(name, png!));
}
