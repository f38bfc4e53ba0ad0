import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PLUG_INS, prepareCart } from "../../cli/carts.ts";
import { newCart, TEMPLATES } from "../../cli/new.ts";
import { Subject } from "../../cli/run/subject.ts";
import { readCartFile } from "../../compiler/folder/cart-file.ts";
import { ROOT } from "../../compiler/paths.ts";
import { HOSTS, play } from "../carts/hosts.ts";
import { folder } from "../carts/support.ts";
import { attempt } from "../support/command.ts";

async function made(name, from = "starter") {
  await newCart(join(folder, name), from);
  return join(folder, name);
}

function editorErrorsIn(cwd) {
  return attempt(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { cwd }).stdout;
}

test("two carts called game have two ids, and a renamed one keeps its own", async () => {
  const [alice, bob] = [await made("alice/game"), await made("bob/game")];
  const { id } = readCartFile(alice);
  expect(readCartFile(bob).id).not.toBe(id);
  renameSync(alice, `${alice}2`);
  expect(readCartFile(`${alice}2`)).toMatchObject({ id, name: "game2" });
});

test.each(Object.keys(TEMPLATES))("a copy of %s names no path of this computer", async (from) => {
  const dir = await made(from, from);
  const files = readdirSync(dir, { recursive: true }).filter((name) => /\.(ts|json)$/.test(name));
  expect(files.filter((name) => readFileSync(join(dir, name), "utf8").includes(ROOT))).toEqual([]);
  expect(files.filter((name) => name.includes(".spec."))).toEqual([]);
  const cart = readCartFile(dir, PLUG_INS);
  expect([cart.name, Boolean(cart.stopMessage)]).toEqual([
    from,
    ["remote", "tuner"].includes(from),
  ]);
});

test("in a moved folder, tsc knows the library and finds a mistake, and nothing else", async () => {
  const moved = join(folder, "moved é");
  renameSync(await made("to move", "snake"), moved);
  writeFileSync(join(moved, "wrong.ts"), 'import { text } from "rdc-tetris/console";\ntext(1);');
  for (const from of ["starter", "remote"])
    cpSync(join(ROOT, "examples", from), join(moved, from), { recursive: true });
  expect(editorErrorsIn(moved)).toMatch(
    /^wrong\.ts\(2,1\): error TS2554: Expected 3-\d arguments.*\s*$/,
  );
});

test("in a copy of Tetris, tsc finds a misspelt field of a mode, and nothing else", async () => {
  const copy = await made("typed", "tetris");
  const modes = join(copy, "declared/modes.ts");
  writeFileSync(modes, readFileSync(modes, "utf8").replace("safeRow: 1", "saveRow: 1"));
  expect(editorErrorsIn(copy)).toMatch(
    /^declared\/modes\.ts.*Did you mean to write 'safeRow'\?\s*$/,
  );
});

test("the examples have their types where they lie, too", () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  expect(attempt(process.execPath, [tsc, "-p", "examples"], { cwd: ROOT })).toMatchObject({
    stdout: "",
    status: 0,
  });
});

test("a copy of Tetris has its own id, and plays Tetris's scripts on both hosts", async () => {
  const cart = await prepareCart(await made("mine", "tetris"));
  expect(cart.info.id).not.toBe(0);
  const subject = Subject.from(cart);
  const [sim, board] = HOSTS.map((on) => {
    const played = play(subject, on, "pieces I\nat 5 press button5\nat 30 end");
    return subject.dialect.outcomeOf(played.cart).json;
  });
  expect(sim).toMatchObject({ mode: "classic", playedMs: 30 });
  expect(board).toEqual(sim);
});

test("nothing is written into a folder that has one of the files", async () => {
  mkdirSync(join(folder, "taken"));
  writeFileSync(join(folder, "taken/cart.json"), "{}");
  await expect(made("taken")).rejects.toThrow(/cart\.json exists already/);
  expect(readdirSync(join(folder, "taken"))).toEqual(["cart.json"]);
});
