// `rdc-tetris monitor` and `flash --monitor`, with the modelled probe behind the package `usb`.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { cartWith, cliInProcess, folder, marked, write } from "../carts/support.ts";
import { resetCausesOf } from "../firmware/support.ts";
import { runWithUsb } from "../flash/remote-usb.ts";
import { currentImage, Rig } from "../flash/rig.ts";
import { direct, press, untilFollowed } from "./director.ts";
import { Press, REMOTE, STOP_MESSAGE } from "./remote.ts";
import { IS_FULL } from "../support/sweep.ts";

write("remote/cart.json", STOP_MESSAGE);
const built = (await prepareCart(cartWith("remote", REMOTE))).imageFor(DEFAULT_BOARD);
const image = { bin: built.bin, symbols: new Symbols(built.elf) };
const env = { ...process.env, RDC_TETRIS_SETTINGS: join(folder, "settings") };

/** Runs the command, and presses Ctrl-C as the script ends. The script is given what was printed. */
function run(args, rig, script: (printed) => Generator, extraMs = 0) {
  const onStart = ({ child, printed }) =>
    void direct(rig, () => script(printed), extraMs).then(() => child.kill("SIGINT"));
  return runWithUsb(args, { devices: [rig.device], cwd: folder, env, onStart });
}

const untilPrinted = (printed, text: string) => () => printed.stdout.includes(text);

test("flash --monitor prints console.log and variables, leaves the board running, and its capture replays", async () => {
  const rig = new Rig(currentImage());
  const { board } = rig;
  board.expectImage(image);
  const args = [
    "flash",
    "--with",
    "built-in",
    "--cart",
    "remote",
    "--monitor",
    "--out",
    "drive.log",
  ];
  const watches = ["--watch", "speed", "--watch", "gears[1]"];
  const { status, stdout, stderr } = await run([...args, ...watches], rig, function* (printed) {
    yield untilPrinted(printed, "speed = 0");
    board.sticks = [0, 60, 0, 0];
    board.receive([5]);
    yield untilPrinted(printed, "speed = 60");
    yield untilPrinted(printed, "a quarter");
    yield 100;
  });
  expect(stdout).toMatch(/wrote and verified[^]*^ +0\.000 s {2}saves: 0\n/m);
  expect(stdout).toMatch(/^ +0\.250 s {2}a quarter, é\$\*$/m);
  expect(stdout.match(/(?<=s {2})\S+ = .*/g)).toEqual(["speed = 0", "gears[1] = 2", "speed = 60"]);
  expect(stderr).toMatch(/It runs remote[^]*still running[^]*drive\.log/);
  expect([status, board.isHalted, rig.violations]).toEqual([0, false, []]);
  const steps = board.readWord("replay_steps");
  board.run(50);
  expect(board.readWord("replay_steps")).toBeGreaterThan(steps + 40);
  expect(board.uart).toMatch(/^(go\n)+(go?)?$/);

  const replay = await cliInProcess("run", "drive.log", "--cart", "remote", "--json");
  const { score, sent } = JSON.parse(replay.stdout);
  expect(score).toBe(5060);
  expect(sent.length).toBeGreaterThanOrEqual(3 * Math.floor(340 / 20));
});

test("a trap and a hang in a remote are printed with their lines, and a pulled cable is named", async () => {
  const rig = new Rig(image);
  const { board } = rig;
  const args = ["monitor", "--cart", "remote", "--out", "trap.log"];
  const { status, stdout, stderr } = await run(
    args,
    rig,
    function* (printed) {
      yield* untilFollowed(rig);
      yield* press(rig, Press.Trap);
      yield () => board.resets.length === 3;
      yield 400;
      yield* press(rig, Press.Hang);
      yield untilPrinted(printed, "Watchdog");
      yield 100;
      rig.probe.pullCableAt(2);
      yield Infinity;
    },
    5,
  );
  expect(stdout).toMatch(new RegExp(`s  ${marked(REMOTE, "trap")}: .*(range|bounds)`, "i"));
  expect(stdout).toMatch(new RegExp(`Watchdog: restarted.*\\n.* s  ${marked(REMOTE, "hang")}: `));
  expect(stderr).toMatch(/probe was unplugged[^]*goes on without it/);
  expect([status, resetCausesOf(board)]).toEqual([
    1,
    ["power", "software", "software", "watchdog"],
  ]);
  expect(board.uart).toMatch(/^(go\n|stop\n)+$/);
  const replay = await cliInProcess("run", "trap.log", "--cart", "remote", "--game", "1");
  expect(replay.stderr).toContain(`${marked(REMOTE, "trap")}: `);
});

test.runIf(IS_FULL)("a CPU fault names the console's function", async () => {
  const rig = new Rig(image, { handleFaults: true });
  const { board } = rig;
  const { stdout } = await run(["monitor", "--cart", "remote"], rig, function* (printed) {
    yield* untilFollowed(rig);
    // With no cart in that place, the next call of one is a bus error.
    board.runUntil(() => board.isAtRest);
    board.writeWord("cart", 0x30000000);
    yield untilPrinted(printed, "function");
  });
  expect(stdout).toMatch(/s {2}CPU fault: bus error at .*\n.*the console's function \w+/);
});

test("with another build on the board it says so, and guesses no line and no value", async () => {
  const rig = new Rig(image);
  write("edited/remote/cart.json", STOP_MESSAGE);
  const edited = cartWith("edited/remote", REMOTE.replace("% 100", "% 90"));
  const args = ["monitor", "--cart", edited, "--watch", "speed"];
  const { stdout, stderr } = await run(args, rig, function* (printed) {
    yield* untilFollowed(rig);
    yield* press(rig, Press.Trap);
    yield untilPrinted(printed, "stopped");
  });
  expect(stderr).toMatch(/holds another build of remote than the source/);
  expect(stdout).toMatch(/saves: 0\n.*The cart stopped: .*its line is unknown/);
  expect(stdout).not.toMatch(/index\.ts|speed =/);
});

test("a mistyped variable and a missing probe are refused, and an earlier capture stays", async () => {
  const options = { cwd: folder, env };
  const earlier = write("earlier.log", "kept");
  const args = ["monitor", "--cart", "remote", "--out"];
  const typo = await runWithUsb([...args, "new.log", "--watch", "sped"], options);
  expect([typo.status, typo.stderr]).toEqual([1, expect.stringMatching(/"sped"\. Try .*speed/)]);
  const none = await runWithUsb([...args, earlier], options);
  expect([none.status, none.stderr]).toEqual([1, expect.stringMatching(/^No ST-Link probe/)]);
  expect([readFileSync(earlier, "utf8"), existsSync(join(folder, "new.log"))]).toEqual([
    "kept",
    false,
  ]);
});
