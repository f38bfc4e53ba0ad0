import { existsSync, readFileSync } from "node:fs";
import type { ChipName } from "../../boards/chips.ts";
import { UserError } from "../../compiler/user-error.ts";
import { PAGE_HTML } from "../../sim/tetris/files.ts";
import { withServerFacts } from "./page.ts";
import type { CartChoice } from "../carts.ts";
import { DEFAULT_PORT, portOf, type Routes, sendPage, serve, urlOf } from "./server.ts";

export interface PlayOptions extends CartChoice {
  /** 0 takes any free port. */
  port?: number;
  open: boolean;
  /** The name of the board that the cart must fit, and that the flash dialog chooses. */
  board?: string;
  /** The page that was built beforehand has no use for it, as its images run on either chip. */
  chip?: ChipName;
}

/** Serves the page that was built beforehand, until the process is ended. */
export async function play(options: PlayOptions): Promise<void> {
  if (!existsSync(PAGE_HTML)) throw new UserError(`${PAGE_HTML} is missing. Run "npm run build".`);
  const html = withServerFacts(readFileSync(PAGE_HTML, "utf8"), { board: options.board });
  await launch(new Map([["/", (response) => sendPage(response, html)]]), options);
}

export async function launch(
  routes: Routes,
  { port = DEFAULT_PORT, open }: PlayOptions,
): Promise<void> {
  const server = await serve(routes, port);
  if (port && portOf(server) !== port) {
    console.log(`Port ${port} is busy. The browser keeps separate progress for each port.`);
  }
  console.log(`Play at ${urlOf(server)} (Ctrl+C stops the server)`);
  if (!open) return;
  const { default: openInBrowser } = await import("open");
  // Where there is no browser, the address above is all that is needed.
  await openInBrowser(urlOf(server)).catch(() => undefined);
}
