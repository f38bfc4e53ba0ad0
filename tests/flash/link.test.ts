// Link in the page, against a virtual board behind Web Serial.
import { expect, test } from "vitest";
import { useBrowser } from "../web/browser.ts";
import { installSerial } from "./web-serial.ts";

const visit = useBrowser();

test("with nothing connected, Link says how to connect", async () => {
  const player = await visit({ before: installSerial });
  const link = player.page.getByRole("region", { name: "Link to a controller" });
  expect(await link.isVisible()).toBe(false);
  await player.click(/^Link/);
  expect(await link.innerText()).toMatch(/No port is connected[^]*TX to PB7[^]*HC-05/);
  expect(await player.button("Resume").count(), "nobody has paused").toBe(0);

  const without = await visit({ before: () => delete Navigator.prototype.serial });
  await without.click(/^Link/);
  expect(await without.page.innerText("#link")).toMatch(/no Web Serial.*Chrome, Edge/);
});
