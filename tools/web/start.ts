// `npm start`: the simulator for people who change the game.
import type { ServerResponse } from "node:http";
import { Command } from "commander";
import { main } from "../main.ts";
import { bundle } from "./page.ts";
import { launch, type PlayOptions } from "./play.ts";
import { withPlayOptions } from "./play-options.ts";
import { sendPage } from "./server.ts";
import { PageWatcher } from "./watch.ts";

const options = withPlayOptions(new Command("npm start --"))
  .description("Builds the cart, opens the simulator, and reloads it when a source file is saved.")
  .parse()
  .opts<PlayOptions>();

const watcher = new PageWatcher().setMaxListeners(0);
const liveReload = await bundle("live-reload.ts");

function sendLivePage(response: ServerResponse): void {
  const { html, status } = watcher;
  sendPage(response, `${html}<script data-build="${status.build}">${liveReload}</script>`);
}

function sendBuilds(response: ServerResponse): void {
  const send = (): void => void response.write(`data: ${JSON.stringify(watcher.status)}\n\n`);
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  send();
  watcher.on("built", send);
  response.on("close", () => watcher.off("built", send));
}

await main(async () => {
  console.log("Building the cart...");
  watcher.on("built", () => console.log(watcher.status.error ?? "Built. Watching for changes."));
  await watcher.build();
  const routes = new Map([
    ["/", sendLivePage],
    ["/builds", sendBuilds],
  ]);
  await launch(routes, options);
});
// The watchers would keep a server that could not start alive.
if (process.exitCode) process.exit();
