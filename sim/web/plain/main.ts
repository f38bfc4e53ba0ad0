// The page with any cart in it.
import { CartHost } from "../../console/host.ts";
import { Dialect } from "../../console/script/dialect.ts";
import { App } from "../app.ts";
import { Meters } from "../meters/meters.ts";
import { runPage, startWithCarts } from "../page.ts";
import { Options } from "../storage/options.ts";
import { CartStorage } from "../storage/cart-storage.ts";
import { Store } from "../storage/store.ts";
import { byId } from "../ui/dom.ts";
import { notify } from "../ui/notices.ts";
import { KEY_GROUPS } from "./controls.ts";
import { PlainGame } from "./game.ts";
import { LiveCart } from "./live-cart.ts";
import { addOtherSaveButton } from "./other-save-button.ts";
import { Peripherals } from "./peripherals.ts";
import { addPlayFromHere } from "./play-from-here.ts";

startWithCarts(async ([module]) => {
  const cart = await CartHost.load(module);
  document.title = byId("cart-name").textContent = cart.info.name;

  const cartStorage = new CartStorage(new Store(notify), cart.info.id);
  const options = new Options(cartStorage, KEY_GROUPS, "controller");
  const game = new PlainGame(new LiveCart(cart), options, cartStorage);
  const app = new App(game, options, cartStorage, notify);
  app.addCommands({ pause: () => game.proceed(), retry: () => game.restart() });
  addOtherSaveButton(app);
  addPlayFromHere(app);
  const meters = new Meters(app, game.live);
  app.attempt(() => game.restart());
  addEventListener("focus", () => app.attempt(() => game.followOtherTab()));
  const loadDialect = async (): Promise<Dialect> => new Dialect(await CartHost.load(module));
  runPage(app, loadDialect, [new Peripherals(app), meters], { opensInspector: true });
});
