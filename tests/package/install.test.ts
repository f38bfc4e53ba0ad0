// A fresh clone, and the package installed from it both ways, all in a temporary folder.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BOARDS } from "../../boards/index.ts";
import manifest from "../../package.json" with { type: "json" };
import { run } from "../../tools/exec.ts";
import { launchChromium, Player, replayed } from "../web/browser.ts";
import { attempt, copyCheckout, SHELL, startServer, withOnly } from "./support.ts";

const home = mkdtempSync(join(tmpdir(), "rdc-tetris "));
const clone = join(home, "clone");
const nodeAlone = withOnly(join(home, "node-alone"), "npm", "git");
const PATIENT = { timeout: 200_000 };
let browser;

const npm = (args, cwd, env = SHELL) => run("npm", args, { cwd, env });

beforeAll(async () => {
  copyCheckout(clone);
  writeFileSync(join(home, "game.txt"), "mode marathon\npieces I\nat 5 press hard\n");
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(home, { recursive: true });
});

async function playOn(server) {
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(server.stop));
  page.setDefaultTimeout(PATIENT.timeout);
  await page.goto(server.url);
  await page.keyboard.press("Digit5");
  await page.keyboard.press("Space");
  await page.keyboard.press("KeyP");
  await page.waitForSelector('#screen[aria-label^="Arcade, paused"]');
  return new Player(page);
}

test("npm start plays on a fresh clone with Node alone, and follows edits of the cart", async () => {
  const options = { cwd: clone, env: nodeAlone };
  const player = await playOn(await startServer("npm", ["start", "--", "--port", "0"], options));
  const file = join(clone, "assembly/index.ts");
  const source = readFileSync(file, "utf8");
  onTestFinished(() => writeFileSync(file, source));
  // As editors save: by renaming a new file over the old one.
  const save = (text) => {
    writeFileSync(`${file}~`, text);
    renameSync(`${file}~`, file);
  };

  save(source.replace("return game.score", "return game.scoer"));
  expect(await player.page.getByRole("alert").innerText()).toMatch(/scoer[^]*assembly\/index\.ts/);
  save(source.replace("return game.score", "return 4242"));
  await expect.poll(() => player.description(), PATIENT).toContain("Arcade, paused, score 4242");
  expect(await player.page.getByRole("alert").count()).toBe(0);
});

/** What must work however the package came. `command` gives the installed command's path. */
function testInstalledCommand(command: () => string) {
  const cli = (...args) => attempt(command(), args, { cwd: home, env: nodeAlone });

  test("runs a script, tells its version and refuses a mistyped option", () => {
    const { score, board } = JSON.parse(cli("run", "game.txt", "--json").stdout);
    expect([score, board.at(-1)]).toEqual([38, "...IIII..."]);
    expect(cli("--version").stdout.trim()).toBe(manifest.version);
    expect(cli("--help").stdout).toMatch(/play[^]*run[^]*flash/);
    expect(cli("run", "game.txt", "--jsno")).toMatchObject({ status: 1, stdout: "" });
  });

  test("plays in the browser", async () => {
    const args = ["--no-open", "--port", "0"];
    const player = await playOn(await startServer(command(), args, { cwd: home, env: nodeAlone }));
    expect(replayed(await player.download()).result.board.at(-1)).toMatch(/[A-Z]/);
  });
}

describe("installed from a tarball", () => {
  const prefix = join(home, "from-tarball");
  const installed = join(prefix, "lib/node_modules/rdc-tetris");
  const command = join(prefix, "bin/rdc-tetris");

  beforeAll(() => {
    const tarball = npm(["pack", "--silent"], clone).trim().split("\n").at(-1);
    npm(["install", "--global", "--prefix", prefix, join(clone, tarball)], home, nodeAlone);
  });

  testInstalledCommand(() => command);

  test("opens the browser at its address", async () => {
    const opened = join(home, "opened.txt");
    const env = withOnly(join(home, "mock-browser"), "grep", "sed");
    writeFileSync(join(env.PATH, "browser"), `#!/bin/sh\necho "$1" > "${opened}"\n`, {
      mode: 0o755,
    });
    const desktop = { PATH: env.PATH, BROWSER: "browser" };
    const server = await startServer(command, ["--port", "0"], { env: desktop });
    onTestFinished(server.stop);
    await expect
      .poll(() => readFileSync(opened, "utf8").trim(), { timeout: 20_000 })
      .toBe(server.url);
  });

  test("flashes either image with no compiler, and carries wasm3's notice", () => {
    const env = withOnly(join(home, "mock-programmer"), "cat");
    const written = join(home, "written.bin");
    const mock = `#!/bin/sh\ncat firmware.bin > "${written}"\n`;
    writeFileSync(join(env.PATH, "openocd"), mock, { mode: 0o755 });
    for (const { name } of BOARDS) {
      run(command, ["flash", "--board", name], { cwd: home, env });
      expect(readFileSync(written)).toEqual(
        readFileSync(join(clone, "build", name, "firmware.bin")),
      );
      for (const file of ["firmware.hex", "firmware.elf", "LICENSE.wasm3"]) {
        expect(existsSync(join(installed, "build", name, file)), file).toBe(true);
      }
    }
    expect(existsSync(join(installed, "node_modules/esbuild"))).toBe(false);
  });

  test("runs a script on the virtual board", () => {
    writeFileSync(join(home, "buttons.txt"), "at 20 press button5\nat 600 end\n");
    const resultOn = (host) =>
      run(command, ["run", "buttons.txt", "--json", "--on", host], { cwd: home, env: SHELL });
    expect(resultOn("board")).toBe(resultOn("sim"));
  });
});

test("packing works without the Arm compiler, and leaves older images out", () => {
  const stale = join(clone, "build", BOARDS[0].name);
  mkdirSync(stale, { recursive: true });
  writeFileSync(join(stale, "firmware.bin"), "stale");
  const [{ files }] = JSON.parse(npm(["pack", "--dry-run", "--json"], clone, nodeAlone));
  const built = files.map(({ path }) => path).filter((path) => path.startsWith("build/"));
  expect(built).toEqual(["build/cli.js", "build/tetris.html", "build/tetris.wasm"]);
});

describe("installed from a git URL", () => {
  const prefix = join(home, "from-git");
  const command = join(prefix, "bin/rdc-tetris");

  beforeAll(() => {
    npm(["install", "--global", "--prefix", prefix, `git+${pathToFileURL(clone)}`], home);
  });

  testInstalledCommand(() => command);

  test("says how to get the firmware images", () => {
    const { status, stderr } = attempt(command, ["flash"], { cwd: home, env: nodeAlone });
    expect(status).toBe(1);
    expect(stderr).toMatch(/no firmware image[^]*npm pack/);
  });
});
