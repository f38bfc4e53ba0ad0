// Scripts and pictures, in and out of the page.
import { Cart } from "../cart.ts";
import { enlarge } from "../console/picture.ts";
import { Playback } from "../console/playback.ts";
import { resultOf } from "../tetris/result.ts";
import { checkScriptSize, readScript } from "../console/script/read.ts";
import type { Replay } from "../console/script/replay.ts";
import { writeScript } from "../console/script/write.ts";
import { UserError } from "../console/user-error.ts";
import type { App } from "./app.ts";
import { ReplayPlayer } from "./game/replay-player.ts";
import { paint } from "./ui/dom.ts";

const PICTURE_SCALE = 4;
/** Long enough for the browser to have begun the download. */
const KEEP_URL_MS = 60_000;

export function downloadGame(module: WebAssembly.Module, replay: Replay): void {
  const cart = new Cart(module);
  new Playback(cart, replay).runTo(replay.end);
  const { mode, score, lines } = resultOf(cart);
  const script = writeScript(replay, `rdc-tetris: ${mode}, score ${score}, rows ${lines}`);
  download(`${fileNameOf(cart)}.txt`, new Blob([script], { type: "text/plain" }));
}

export function downloadPicture(cart: Cart): void {
  const canvas = document.createElement("canvas");
  const name = `${fileNameOf(cart)}.png`;
  cart.exports.draw();
  paint(canvas, enlarge(cart.screen.picture, PICTURE_SCALE));
  canvas.toBlob((png) => download(name, png!));
}

/** The replay gets a cart of its own, which is never saved, so it cannot touch the records. */
export async function openScript(app: App, file: File): Promise<void> {
  app.suspend();
  try {
    checkScriptSize(file.size);
    const cart = new Cart(app.game.cart.module);
    const script = readScript(new Uint8Array(await file.arrayBuffer()), cart);
    // The player may have resumed while the file was read.
    app.suspend();
    app.replay = new ReplayPlayer(cart, script, file.name);
    script.notes.forEach(app.notify);
  } catch (error) {
    // A folder, or a file that has gone, gives a DOMException.
    if (!(error instanceof UserError || error instanceof DOMException)) throw error;
    app.notify(`${file.name}: ${error.message}`);
  }
}

export function acceptDroppedScripts(app: App): void {
  const showTarget = (shown: boolean): boolean => document.body.classList.toggle("drop", shown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showTarget(false);
    const file = event.dataTransfer?.files[0];
    if (file) void openScript(app, file);
  });
}

function fileNameOf(cart: Cart): string {
  const { mode, score } = resultOf(cart);
  return `tetris-${mode}-${score}`;
}

function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
