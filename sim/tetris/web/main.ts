// The page with Tetris in it.
import { Cart } from "../../cart.ts";
import { readScript } from "../../console/script/read.ts";
import { App } from "../../web/app.ts";
import { fromBase64 } from "../../web/base64.ts";
import { reportErrors, runPage } from "../../web/page.ts";
import { Options } from "../../web/storage/options.ts";
import { Shelf } from "../../web/storage/shelf.ts";
import { Store } from "../../web/storage/store.ts";
import { notify } from "../../web/ui/notices.ts";
import { TetrisDialect } from "../dialect.ts";
import { KEY_GROUPS } from "./actions.ts";
import { Jukebox } from "./audio/jukebox.ts";
import { applyBranding } from "./branding.ts";
import { addTetrisCommands } from "./commands.ts";
import { TetrisGame } from "./game.ts";
import { LiveTetris } from "./live-tetris.ts";
import { ModePanel } from "./mode-panel.ts";
import { Progress } from "./progress.ts";
import { Tools } from "./tools.ts";

/** tetris.wasm, put here by the build. */
declare const CART_BASE64: string;

reportErrors();
applyBranding();

const module = new WebAssembly.Module(fromBase64(CART_BASE64));
const shelf = new Shelf(new Store(notify), 0);
const isTouched = matchMedia("(pointer: coarse)").matches;
const options = new Options(shelf, KEY_GROUPS, isTouched ? "controller" : "play");
const live = new LiveTetris(new Cart(module));
const progress = new Progress(live, new Cart(module), shelf);
const app = new App<Cart, TetrisGame>(
  new TetrisGame(live, progress, options),
  options,
  shelf,
  notify,
);
progress.restore();
addTetrisCommands(app);
runPage(
  app,
  {
    read: async (bytes) => readScript(bytes, new TetrisDialect(new Cart(module))),
    cartFor: async () => new Cart(module),
  },
  [new ModePanel(app), new Tools(app), new Jukebox(app)],
);
