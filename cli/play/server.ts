import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { UserError } from "../../compiler/user-error.ts";

export const DEFAULT_PORT = 8160;
export const HIGHEST_PORT = 65535;
const LOOPBACK = "127.0.0.1";
const PORTS_TO_TRY = 20;

/** What to answer, by path. */
export type Routes = ReadonlyMap<string, (response: ServerResponse) => void>;

export function sendPage(response: ServerResponse, html: string): void {
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  response.writeHead(200, headers).end(html);
}

export function sendJson(response: ServerResponse, value: unknown): void {
  const headers = { "Content-Type": "application/json", "Cache-Control": "no-store" };
  response.writeHead(200, headers).end(JSON.stringify(value));
}

/**
 * Listens on loopback only. A busy port gives way to the next one rather than to a random one,
 * because the browser keeps progress by address.
 */
export async function serve(routes: Routes, firstPort: number): Promise<Server> {
  const server = createServer(({ url = "", headers }, response) => {
    const route = routes.get(url.split("?")[0]);
    // A web site can point its own name at this machine, but cannot hide that name.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? ""))
      response.writeHead(403).end();
    else if (route) route(response);
    else response.writeHead(404).end();
  });

  const lastPort = Math.min(firstPort + PORTS_TO_TRY - 1, HIGHEST_PORT);
  for (let port = firstPort; port <= lastPort; port++) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return server;
    } catch (error) {
      // Windows answers EACCES for the ports that it has reserved.
      if (!["EADDRINUSE", "EACCES"].includes((error as NodeJS.ErrnoException).code!)) throw error;
    }
  }
  throw new UserError(`No port from ${firstPort} to ${lastPort} is free. Choose one with --port.`);
}

export function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

export function urlOf(server: Server): string {
  return `http://${LOOPBACK}:${portOf(server)}/`;
}
