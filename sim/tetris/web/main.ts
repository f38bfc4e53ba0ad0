// The page with Tetris in it.
import { Cart } from "../tetris-host.ts";
import { App } from "../../web/app.ts";
import { runPage, startWithCarts } from "../../web/page.ts";
import { Options } from "../../web/storage/options.ts";
import { CartStorage } from "../../web/storage/cart-storage.ts";
import { Store } from "../../web/storage/store.ts";
import { notify } from "../../web/ui/notices.ts";
import { TetrisDialect } from "../dialect.ts";
import { keyGroupsOf } from "./actions.ts";
import type { TetrisApp } from "./app.ts";
import { Jukebox } from "./audio/jukebox.ts";
import { applyBranding } from "./branding.ts";
import { addClipboard } from "./clipboard.ts";
import { addTetrisCommands } from "./commands.ts";
import { TetrisGame } from "./game.ts";
import { Inspector } from "./inspector.ts";
import { Link } from "./link.ts";
import { LiveTetris } from "./live-tetris.ts";
import { MenuButtons } from "./menu-buttons.ts";
import { ModePanel } from "./mode-panel.ts";
import { PacePlot } from "./pace-plot.ts";
import { Progress } from "./progress.ts";
import { SettingsPage } from "./settings-page.ts";
import { Slot } from "./slot.ts";
import { StatsHint } from "./stats-hint.ts";
import { Tools } from "./tools.ts";

startWithCarts(async ([module, released]) => {
  const [cart, spare] = await Promise.all([Cart.load(module), Cart.load(module)]);
  applyBranding(cart.declared.title);
  const cartStorage = new CartStorage(new Store(notify), cart.info.id);
  const isTouched = matchMedia("(pointer: coarse)").matches;
  const options = new Options(cartStorage, keyGroupsOf(cart), isTouched ? "controller" : "play");
  const live = new LiveTetris(cart);
  const inspector = new Inspector(spare);
  const game = new TetrisGame(live, new Progress(live, inspector, cartStorage), options);
  const app: TetrisApp = new App(game, options, cartStorage, notify);

  addTetrisCommands(app, new Slot(live, game.progress, inspector, cartStorage));
  addClipboard(app, spare);
  runPage(app, async () => new TetrisDialect(await Cart.load(module), await Cart.load(released)), [
    new SettingsPage(app),
    new ModePanel(app),
    new Tools(app),
    new Link(app),
    new MenuButtons(app),
    new StatsHint(app),
    new PacePlot(app, spare),
    new Jukebox(app),
  ]);
});
