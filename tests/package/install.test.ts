// A fresh clone, and the package installed from it both ways, all in a temporary folder.
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BOARDS, CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { intelHex } from "../../compiler/link/intel-hex.ts";
import manifest from "../../package.json" with { type: "json" };
import { playOnBoard } from "../../sim/board/play.ts";
import { readImage } from "../../sim/board/virtual-board.ts";
import { Cart } from "../../sim/tetris/tetris-host.ts";
import { Playback } from "../../sim/console/playback.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { run } from "../../scripts/c-tools/run-program.ts";
import { loadDialect } from "../../cli/load-tetris.ts";
import { plugIntoPage } from "../flash/remote-usb.ts";
import { currentImage, Rig } from "../flash/rig.ts";
import { attempt } from "../support/command.ts";
import { differenceOnPanel } from "../support/hosts.ts";
import { launchChromium, Player, replayed } from "../web/browser.ts";
import { copyCheckout, SHELL, startServer, withOnly } from "./support.ts";
import { IS_FULL } from "../support/sweep.ts";

const home = mkdtempSync(join(tmpdir(), "rdc-tetris é漢 "));
const clone = join(home, "clone");
const GIT_AND_ITS_HELPERS = ["git", "basename", "sed", "uname"];
const nodeAlone = withOnly(join(home, "node-alone"), "npm", ...GIT_AND_ITS_HELPERS);
const PATIENT = { timeout: 200_000 };
let browser;

const npm = (args, cwd, env = SHELL) => run("npm", args, { cwd, env });

/** Doubles Classic's gravity in a copy of the project, and gives a way to undo that. */
function edit(project: string) {
  const file = join(project, "assembly/tetris/declared/modes.ts");
  const source = readFileSync(file, "utf8");
  writeFileSync(file, source.replace("[700]", "[350]"));
  return () => writeFileSync(file, source);
}

function whileEdited(project: string, work: () => unknown) {
  const undo = edit(project);
  try {
    return work();
  } finally {
    undo();
  }
}

/** What the fresh clone built of that game. */
const edited = join(home, "edited");
const editedFile = ({ name }, kind: string) => join(edited, name, `firmware.${kind}`);
const editedBin = (board) => readFileSync(editedFile(board, "bin"));
const editedImage = (board) =>
  readImage({ bin: editedFile(board, "bin"), elf: editedFile(board, "elf") });

beforeAll(async () => {
  copyCheckout(clone);
  whileEdited(clone, () => npm(["run", "firmware"], clone, nodeAlone));
  renameSync(join(clone, "build"), edited);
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

test("with Node alone, an edit to Classic's gravity reaches an image for each panel", () => {
  const played = (cart: Cart) => {
    const script = readScript(Buffer.from("pieces T\nat 1500 end"), loadDialect(cart));
    const playback = new Playback(cart, script);
    playback.runTo(script.end);
    playback.draw();
    return { script, picture: cart.screen.picture };
  };
  const module = new WebAssembly.Module(readFileSync(join(edited, "tetris.wasm")));
  const { script, picture } = played(new Cart(module));
  const unedited = played(loadDialect().cart).picture;
  for (const board of CONTROLLERS) {
    const image = editedImage(board);
    const shown = playOnBoard(board, script, { image }).picture;
    expect(differenceOnPanel(board, shown, picture)).toBeUndefined();
    expect(differenceOnPanel(board, shown, unedited)).toBeDefined();
    expect(readFileSync(editedFile(board, "hex"), "utf8")).toBe(intelHex(image.bin, board.memory));
  }
});

const npmStart = () =>
  startServer("npm", ["start", "--", "--port", "0"], { cwd: clone, env: nodeAlone });

test("npm start plays on a fresh clone with Node alone, and follows edits of the cart", async () => {
  const player = await playOn(await npmStart());
  const file = join(clone, "assembly/tetris/index.ts");
  const source = readFileSync(file, "utf8");
  onTestFinished(() => writeFileSync(file, source));
  // As editors save: by renaming a new file over the old one.
  const save = (text) => {
    writeFileSync(`${file}~`, text);
    renameSync(`${file}~`, file);
  };

  save(source.replace("return game.score", "return game.scoer"));
  expect(await player.page.getByRole("alert").innerText()).toMatch(
    /scoer[^]*assembly\/tetris\/index\.ts/,
  );
  save(source.replace("return game.score", "return 4242"));
  await expect.poll(() => player.description(), PATIENT).toContain("Arcade, paused, score 4242");
  expect(await player.page.getByRole("alert").count()).toBe(0);
});

test.runIf(IS_FULL)("the page of npm start flashes the game as edited", async () => {
  const player = await playOn(await npmStart());
  const rig = new Rig(currentImage());
  await plugIntoPage(player.page, [rig.device]);
  const reloaded = player.page.waitForEvent("load");
  onTestFinished(edit(clone));
  await reloaded;
  const image = editedImage(DEFAULT_BOARD);
  expect(rig.holds(image.bin)).toBe(false);
  rig.board.expectImage(image);
  await player.button("Flash the controller").click();
  await player.button("Flash").click();
  await player.page.waitForSelector("form:is([data-state=done], [data-state=failed])");
  expect(await player.page.innerText(".result")).toMatch(/^Done/);
  expect([rig.holds(image.bin), rig.violations]).toEqual([true, []]);
  rig.board.runTo("cart_step");
});

/** What must work however the package came, once it is installed under this prefix. */
function testInstalledCommand(prefix: string) {
  const installed = join(prefix, "lib/node_modules/rdc-tetris");
  const command = join(prefix, "bin/rdc-tetris");
  const cli = (...args) => attempt(command, args, { cwd: home, env: nodeAlone });

  test("runs a script, tells its version and refuses a mistyped option", () => {
    const { score, board } = JSON.parse(cli("run", "game.txt", "--json").stdout);
    expect([score, board.at(-1)]).toEqual([38, "...IIII..."]);
    expect(cli("--version").stdout.trim()).toBe(manifest.version);
    expect(cli("--help").stdout).toMatch(/play[^]*run[^]*flash[^]*image[^]*new/);
    expect(cli("run", "game.txt", "--jsno")).toMatchObject({ status: 1, stdout: "" });
  });

  test("carries the page, the host and the images, with wasm3's notice", () => {
    for (const file of ["tetris.html", "host.js", "types/sim/host.d.ts"]) {
      expect(existsSync(join(installed, "build", file)), file).toBe(true);
    }
    for (const { name } of BOARDS) {
      for (const file of ["firmware.bin", "firmware.hex", "firmware.elf", "LICENSE.wasm3"]) {
        expect(existsSync(join(installed, "build", name, file)), file).toBe(true);
      }
    }
  });

  test("plays in the browser", async () => {
    const args = ["--no-open", "--port", "0"];
    const player = await playOn(await startServer(command, args, { cwd: home, env: nodeAlone }));
    expect(replayed(await player.download()).result.board.at(-1)).toMatch(/[A-Z]/);
  });

  test("gives a program rdc-tetris/host, as JavaScript with types", () => {
    const cwd = join(prefix, "lib");
    const docs = readFileSync(join(installed, "docs/cart-interface.md"), "utf8");
    const [, example] = /## Hosting a cart.*?```js\n(.*?)```/s.exec(docs);
    writeFileSync(join(cwd, "example.mjs"), example);
    expect(run(process.execPath, ["example.mjs"], { cwd, env: nodeAlone })).toMatch(/^[1-9]\d*\n$/);

    const typed = `import { type Cart, Mode } from "rdc-tetris/host";
      export const begin = (cart: Cart) => cart.exports.newGame(Mode.Sprint);
      export const wrong = (cart: Cart) => cart.exports.newGame("sprint");`;
    writeFileSync(join(cwd, "typed.mts"), typed);
    const tsc = [join(clone, "node_modules/typescript/bin/tsc"), "typed.mts", "--noEmit"];
    const { stdout } = attempt(process.execPath, [...tsc, "--strict", "--module", "nodenext"], {
      cwd,
    });
    expect(stdout).toMatch(/^typed\.mts\(3,\d+\): error TS2345: .*'Mode'\.\s*$/);
  });

  return { installed, command, cli };
}

describe("installed from a tarball", () => {
  const prefix = join(home, "from-tarball");

  beforeAll(() => {
    const tarball = npm(["pack", "--silent"], clone, nodeAlone).trim().split("\n").at(-1);
    npm(["install", "--global", "--prefix", prefix, join(clone, tarball)], home, nodeAlone);
  });

  const { installed, command, cli } = testInstalledCommand(prefix);

  test("opens the browser at its address", async () => {
    const opened = join(home, "opened.txt");
    const env = withOnly(join(home, "mock-browser"), "grep", "sed");
    writeFileSync(join(env.PATH, "browser"), `#!/bin/sh\necho "$1" > "${opened}"\n`, {
      mode: 0o755,
    });
    const desktop = { PATH: env.PATH, BROWSER: "browser" };
    const server = await startServer(command, ["--port", "0"], { env: desktop });
    onTestFinished(server.stop);
    await expect.poll(() => readFileSync(opened, "utf8").trim(), PATIENT).toBe(server.url);
  });

  test("flashes its game as edited, with no compiler", () => {
    const env = withOnly(join(home, "mock-programmer"), "cat");
    env.RDC_TETRIS_SETTINGS = join(home, "settings");
    const written = join(home, "written.bin");
    const mock = `#!/bin/sh\ncat firmware.bin > "${written}"\n`;
    writeFileSync(join(env.PATH, "openocd"), mock, { mode: 0o755 });
    whileEdited(installed, () => run(command, ["flash", "--with", "openocd"], { cwd: home, env }));
    expect(readFileSync(written).equals(editedBin(DEFAULT_BOARD))).toBe(true);
  });

  test("makes a new cart, and plays it in a page that can flash it", async () => {
    expect(cli("new", "my cart")).toMatchObject({ status: 0 });
    const args = ["play", "--cart", "my cart", "--no-open", "--port", "0"];
    const server = await startServer(command, args, { cwd: home, env: nodeAlone });
    const page = await browser.newPage();
    onTestFinished(() => page.close().then(server.stop));
    await page.goto(server.url);
    await expect.poll(() => page.title(), PATIENT).toBe("my cart");
    expect(await page.locator("#open-flash").count()).toBe(1);
  });

  test("runs a script on the virtual board", () => {
    writeFileSync(join(home, "buttons.txt"), "at 20 press button5\nat 600 end\n");
    const resultOn = (host) =>
      run(command, ["run", "buttons.txt", "--json", "--on", host], { cwd: home, env: SHELL });
    expect(resultOn("board")).toBe(resultOn("sim"));
  });
});

describe.runIf(IS_FULL)("installed from a git URL", () => {
  const prefix = join(home, "from-git");

  beforeAll(() => {
    const url = `git+${pathToFileURL(clone)}`;
    npm(["install", "--global", "--prefix", prefix, url], home, nodeAlone);
  });

  const { installed, cli } = testInstalledCommand(prefix);

  test("makes the image of its game as edited", () => {
    const board = CONTROLLERS[1];
    const args = ["image", "--board", board.name, "--out", "é game.hex"];
    expect(whileEdited(installed, () => cli(...args)).stdout).toMatch(/flash[^]*RAM/);
    expect(readFileSync(join(home, "é game.hex"), "utf8")).toBe(
      intelHex(editedBin(board), board.memory),
    );
  });
});
