import { once } from "node:events";
import { get } from "node:http";
import { afterEach, expect, test } from "vitest";
import { portOf, sendPage, serve, urlOf } from "../../cli/play/server.ts";

const servers = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

async function start(port, text) {
  servers.push(await serve(new Map([["/", (response) => sendPage(response, text)]]), port));
  return servers.at(-1);
}

test("the server listens on loopback, and serves its page to its own name only", async () => {
  const server = await start(0, "page");
  expect(server.address().address).toBe("127.0.0.1");
  expect(await (await fetch(`${urlOf(server)}?x`)).text()).toBe("page");
  expect((await fetch(`${urlOf(server)}package.json`)).status).toBe(404);
  const [response] = await once(get(urlOf(server), { headers: { host: "a.invalid" } }), "response");
  expect(response.resume().statusCode).toBe(403);
});

test("a busy port gives way to a later one", async () => {
  const busy = portOf(await start(0, "first"));
  const server = await start(busy, "second");
  expect(portOf(server)).toBeGreaterThan(busy);
  expect(await (await fetch(urlOf(server))).text()).toBe("second");
});
