// The simulator for people who change a cart: it builds again and reloads whenever they save.
import type { ServerResponse } from "node:http";
import { DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { checkCartFolder } from "../carts.ts";
import { IMAGES_PATH, type LatestImages, STATUS_PATH } from "../../sim/web/live/protocol.ts";
import { launch, type PlayOptions } from "./index.ts";
import { bundle, withServerFacts } from "./page.ts";
import { sendJson, sendPage } from "./server.ts";
import { PageWatcher } from "./watch.ts";

export async function playLive(options: PlayOptions): Promise<void> {
  if (options.cart) checkCartFolder(options.cart);
  const [script, style] = await Promise.all([bundle("live/reload.ts"), bundle("live/reload.css")]);
  const board = options.board ? findBoard(options.board) : DEFAULT_BOARD;
  const watcher = new PageWatcher(board, options);

  const sendLivePage = async (response: ServerResponse): Promise<void> => {
    await watcher.refresh();
    const { html, build } = watcher.page;
    const page = withServerFacts(html, { build, board: options.board, chip: options.chip });
    sendPage(response, `${page}<style>${style}</style><script>${script}</script>`);
  };
  const sendImages = async (response: ServerResponse): Promise<void> => {
    await watcher.refresh();
    const { error } = watcher.status;
    const answer: LatestImages = error === undefined ? { images: watcher.page.images } : { error };
    sendJson(response, answer);
  };
  const sendStatus = (response: ServerResponse): void => sendJson(response, watcher.status);

  console.log("Building the cart...");
  watcher.on("built", () => console.log(watcher.status.error ?? "Built. Watching for changes."));
  await watcher.refresh();
  const routes = new Map([
    [STATUS_PATH, sendStatus],
    [IMAGES_PATH, sendImages],
    ["/", sendLivePage],
  ]);
  await launch(routes, options).catch((error) => {
    watcher.close();
    throw error;
  });
}
