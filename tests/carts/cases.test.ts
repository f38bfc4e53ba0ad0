// Short carts that are written the natural way, in cases/. Each once built and then went wrong.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Subject } from "../../cli/run/subject.ts";
import { IS_FULL } from "../support/sweep.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith } from "./support.ts";

const folderOf = (name: string) => join(import.meta.dirname, "cases", name);
const sourceOf = (name: string) => readFileSync(join(folderOf(name), "index.ts"), "utf8");

test.each(["heap-text", "heap-hidden"])("%s stays alive", async (name) => {
  const subject = await Subject.of(folderOf(name));
  expect(play(subject, "sim", "at 20100 end").text).toBe("alive");
  // Three seconds take several collections.
  const [sim, board] = HOSTS.map((on) => play(subject, on, `at ${IS_FULL ? 20_100 : 3000} end`));
  expect([board.stopped, board.text]).toEqual([undefined, sim.text]);
});

test.each([
  ["slow-sort", "1"],
  ["recursion", "100"],
])("%s sends %s", async (name, sent) => {
  const subject = await Subject.of(folderOf(name));
  for (const on of HOSTS) expect(play(subject, on, "at 200 end").text, on).toBe(sent);
});

test("trace logs, and takes no heap for a plain text", async () => {
  const subject = await Subject.of(folderOf("trace"));
  for (const on of HOSTS) expect(play(subject, on, "at 200 end").logs, on).toEqual(["drawn"]);
  expect(subject.dialect.cart.info.memoryBytes).toBeLessThan(100);
});

test("no-line names the line of its assert", async () => {
  const subject = await Subject.of(folderOf("no-line"));
  const [sim, board] = HOSTS.map((on) => play(subject, on, "at 200 end"));
  expect(sim.stopped?.message).toBe("index.ts:3: abort");
  expect((await subject.traced(board.logged!))?.message).toBe("index.ts:3: abort");
});

test("interface is refused at its line, and runs with either remedy", async () => {
  await expect(Subject.of(folderOf("interface"))).rejects.toThrow(
    /^index.ts:12: Gold gets "worth" from Coin.*"implements Scored" on Coin, or give Gold its own/,
  );
  for (const mended of [
    sourceOf("interface").replace("class Coin", "$& implements Scored"),
    sourceOf("interface").replace("Scored {}", "Scored { worth(): i32 { return super.worth(); } }"),
  ]) {
    const subject = await Subject.of(cartWith("interface", mended));
    for (const on of HOSTS) expect(play(subject, on, "at 20 end").text, on).toBe("25");
  }
});

test("the first cart of the released guide counts on from its save", async () => {
  const subject = await Subject.of(folderOf("released-counter"));
  const script =
    "state 07\nat 5 press button7\nat 20 release button7\nat 40 press button7\nat 60 end";
  for (const on of HOSTS) expect(play(subject, on, script).text, on).toBe("8\n9\n");
});
