// The simulator for people who change a cart: it builds again and reloads whenever they save.
import type { ServerResponse } from "node:http";
import { findBoard } from "../../boards/index.ts";
import { checkCartFolder } from "../carts.ts";
import { bundle } from "./page.ts";
import { launch, type PlayOptions } from "./index.ts";
import { sendPage } from "./server.ts";
import { PageWatcher } from "./watch.ts";

export async function playLive(options: PlayOptions): Promise<void> {
  if (options.cart) checkCartFolder(options.cart);
  const watcher = new PageWatcher(findBoard(options.board), options.cart).setMaxListeners(0);
  const liveReload = await bundle("live-reload.ts");

  const sendLivePage = (response: ServerResponse): void => {
    const { html, status } = watcher;
    sendPage(response, `${html}<script data-build="${status.build}">${liveReload}</script>`);
  };
  const sendBuilds = (response: ServerResponse): void => {
    const send = (): void => void response.write(`data: ${JSON.stringify(watcher.status)}\n\n`);
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    send();
    watcher.on("built", send);
    response.on("close", () => watcher.off("built", send));
  };

  console.log("Building the cart...");
  watcher.on("built", () => console.log(watcher.status.error ?? "Built. Watching for changes."));
  await watcher.build();
  const routes = new Map([
    ["/", sendLivePage],
    ["/builds", sendBuilds],
  ]);
  await launch(routes, options).catch((error) => {
    watcher.close();
    throw error;
  });
}
