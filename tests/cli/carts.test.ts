// `new` and `--cart`, as a user types them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { BoardGame, Restart } from "../../sim/board/play.ts";
import { Subject } from "../../cli/run/subject.ts";
import { cartWith, cli, cliInProcess, folder, marked, write } from "../carts/support.ts";
import { start, RDC_TETRIS } from "../support/command.ts";
import { IS_FULL } from "../support/sweep.ts";

const read = (file: string) => readFileSync(join(folder, file));

test.runIf(IS_FULL)("a new cart runs on both hosts with the same picture", async () => {
  expect(cli("new", "my cart").stdout).toContain('play --cart "my cart"');
  write("right.txt", "at 5 press button7\nat 30 end");
  for (const on of ["sim", "board"]) {
    const flags = ["--cart", "my cart", "--on", on, "--json", "--png", `${on}.png`];
    const command = on === "board" ? cli : cliInProcess;
    expect(JSON.parse((await command("run", "right.txt", ...flags)).stdout)).toEqual({
      cart: "my cart",
      score: null,
      sent: "",
    });
  }
  expect(read("board.png").equals(read("sim.png"))).toBe(true);

  expect(cli("new", "my cart")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/exists/),
  });
});

const FALLING = `const list = [1, 2];
let now = 0;
export function step(): i32 {
  if (++now == 2) console.log("two steps");
  if (now == 5) list[0] = list[now]; // here
  return 0;
}
export function draw(): void {}
`;
const WANTS_LOG = "export function wantsLog(): bool { return true; }";
const TRAP = `${marked(FALLING, "here")}: Index out of range\n  after 0.005 s\n`;

test.each(["sim", "board"])("a trap on the %s names its line, and leaves a picture", async (on) => {
  const flags = ["--cart", cartWith("falling", FALLING), "--on", on, "--png", `trap ${on}.png`];
  expect(await cliInProcess("run", write("wait.txt", "at 9 end"), ...flags)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: `two steps\n${TRAP}`,
  });
  expect(read(`trap ${on}.png`).length).toBeGreaterThan(100);
});

test("a trap in a board's capture names its line, even with the game's start missing", async () => {
  const dir = cartWith("logging", FALLING + WANTS_LOG);
  const subject = await Subject.of(dir);
  const image = subject.imageFor(subject.dialect.cart, DEFAULT_BOARD);
  const game = new BoardGame(DEFAULT_BOARD, { image });
  expect(() => game.hold(0, 9)).toThrow(Restart);
  const { uart } = game.board;
  const tail = uart.slice(uart.indexOf("\n"), uart.indexOf("\n", uart.indexOf("Wasm trap")));
  const { status, stderr } = await cliInProcess("run", write("capture.log", tail), "--cart", dir);
  expect([status, stderr.slice(-TRAP.length)]).toEqual([1, TRAP]);
});

test("a hang in a board's capture names its line, after the watchdog has begun another game", async () => {
  const source = FALLING.replace("step()", "step(inputs: i32)").replace(
    "if (now == 5) list[0] = list[now];",
    "while (inputs) list[0]++;",
  );
  const dir = cartWith("hanging", source + WANTS_LOG);
  const subject = await Subject.of(dir);
  const image = subject.imageFor(subject.dialect.cart, DEFAULT_BOARD);
  const game = new BoardGame(DEFAULT_BOARD, { image });
  game.hold(0, 20);
  expect(() => game.hold(Input.Button5, 9)).toThrow(Restart);
  game.board.buttons = 0;
  game.board.run(4000);
  const { stderr } = await cliInProcess("run", write("hang.log", game.board.uart), "--cart", dir);
  expect(stderr).toContain(`game 1 hung, at ${marked(source, "here")}: it hung`);
});

test.runIf(IS_FULL)(
  "play --cart builds again on a save, and refuses what the chip cannot do",
  async () => {
    const dir = cartWith("watched", FALLING);
    const args = [...RDC_TETRIS, "play", "--cart", dir, "--port", "0", "--no-open"];
    const { child: server } = start(process.execPath, args);
    const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
    const next = async (pattern: RegExp) => {
      for (;;) {
        const { value, done } = await lines.next();
        if (done || pattern.test(value)) return value;
      }
    };
    try {
      const [url] = /http\S+/.exec(await next(/^Play at/))!;
      const page = async () => (await fetch(url)).text();
      const before = await page();
      cartWith("watched", FALLING.replace("list[now]", "<i32>Date.now()"));
      expect(await next(/./)).toMatch(/^index.ts:5: the chip has no clock/);
      cartWith("watched", FALLING.replace("two steps", "a few steps"));
      await next(/^Built/);
      expect(await page()).not.toBe(before);
    } finally {
      server.kill();
    }
  },
);
