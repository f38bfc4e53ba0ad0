// `expect` lines, as `run` and `test` check them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { readPng } from "../../cli/png.ts";
import { Recording } from "../../cli/run/pictures.ts";
import { playFile } from "../../cli/run/play-file.ts";
import { messagesOf } from "../../cli/run/sent.ts";
import { Subject } from "../../cli/run/subject.ts";
import { HOSTS } from "../carts/hosts.ts";
import { cartWith, cliInProcess, folder, marked, write } from "../carts/support.ts";

const SOURCE = `
import { Colour, fill, Input, Report, send } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";
enum Gear { Low, High }
let gear = Gear.Low;
let clock = 0;
let speed: f32 = 0;
let name = "idle";
let isOn = false;
const picture: StaticArray<i32> = [1, 2];
export function score(): i32 { return clock; }
export function step(inputs: i32): i32 {
  if (++clock % 20 == 0) send(isOn ? "on\\n" : "off\\n");
  if (inputs & Input.Button2) picture[clock] = 0; // trap
  if (!(inputs & Input.Button1) || gear == Gear.High) return 0;
  gear = Gear.High;
  speed += <f32>name.length / 12;
  name = "a # b";
  isOn = true;
  return Report.Redraw;
}
export function draw(): void { fill(10, 20, 2, 3, isOn ? Colour.White : Colour.Red); }`;

const dir = cartWith("gears", SOURCE);
const subject = await Subject.of(dir);

const play = (text: string, on = "sim", options = {}) =>
  playFile(join(dir, "a.txt"), Buffer.from(text), subject, {
    on,
    board: DEFAULT_BOARD,
    ...options,
  });

test.each(HOSTS)("lines that are true pass, on the %s", async (on) => {
  const { failures, script } = await play(
    `expect clock 1
     at 19 expect sent ""
     at 20 expect sent "off\\n"
     expect sent 6f 66
     at 25 press button1
     EXPECT gear High
     expect gear Gear.High
     expect gear 1
     expect isOn true
     expect speed 0.333333
     expect speed 0.3 within 0.04
     expect name "a # b"
     expect picture[1] 0x2
     at 50 end
     at 50 expect score 50
     expect sent "on\\n"`,
    on,
  );
  expect([failures, script.expectations.length]).toEqual([[], 14]);
});

test.each(HOSTS)(
  "each that is false says what was expected and what came, on the %s",
  async (on) => {
    const { failures } = await play(
      `at 20 expect score 21
     expect sent "on"
     expect sent ""
     expect gear High
     expect name "busy"
     expect speed 0.1 within 0.05
     expect isOn true
     at 30 expect sent "off"`,
      on,
    );
    expect(failures).toEqual([
      "line 1: at 20 ms, expected a score of 21, but it is 20",
      'line 2: at 20 ms, expected it to send "on", but it sent "off\\n"',
      'line 3: at 20 ms, expected it to send nothing, but it sent "off\\n"',
      "line 4: at 20 ms, expected gear to be Gear.High, but it is Gear.Low",
      'line 5: at 20 ms, expected name to be "busy", but it is "idle"',
      "line 6: at 20 ms, expected speed to be 0.1 within 0.05, but it is 0",
      "line 7: at 20 ms, expected isOn to be true, but it is false",
      'line 8: at 30 ms, expected it to send "off", but it sent nothing',
    ]);
  },
);

test.each([
  ["expect", /expected score, sent, picture or the name of a variable/],
  ["expect spede 1", /line 1: The cart has no top-level variable "spede". Try gear, clock, speed/],
  ["expect clock 1.5", /expected a whole number, but found "1.5"/],
  ["expect speed 0,5", /expected a number such as 0.5/],
  ["expect gear Top", /expected one of Low, High/],
  ["expect name “idle”", /straight quotes/],
  ["expect picture 1", /such as picture\[0\]/],
  ["expect picture ../a.png", /must lie in the script's folder/],
  ["expect picture C:\\a.png", /must lie in the script's folder/],
  ["at 5 end\nat 6 expect clock 6", /already ended/],
])("%j is refused", async (text, message) => {
  await expect(play(text)).rejects.toThrow(message);
});

test("a picture is recorded once, and then held to on either host", async () => {
  const text =
    'expect picture "my pictures\\off.png"\nat 5 press button1\nat 9 expect picture on.png';
  expect((await play(text)).failures[0]).toMatch(/there is no such file.*--record/);
  const recording = new Recording();
  const twice = await play(`${text}\nexpect picture "my pictures/off.png"`, "sim", { recording });
  expect(recording.written).toEqual([join(dir, "my pictures/off.png"), join(dir, "on.png")]);
  expect(twice.failures).toEqual([expect.stringMatching(/^line 4.*give this one another name/)]);

  for (const on of HOSTS) {
    expect((await play(text, on)).failures).toEqual([]);
    const [failure] = (await play("expect picture on.png", on)).failures;
    expect(failure).toMatch(/6 pixels differ: \(10, 20\) is #\w{6} in place of #\w{6}/);
    const came = readPng(/What came is in (.*\.png)/.exec(failure)[1]);
    expect(came).toEqual(readPng(join(dir, "my pictures/off.png")));
  }
  write("gears/broken.png", "text");
  expect((await play("expect picture broken.png")).failures[0]).toContain(
    "cannot be read as a PNG",
  );
});

test("what was sent has its times, which on the board include the wire's", async () => {
  const text = "at 30 press button1\nat 45 end";
  for (const on of HOSTS) {
    const messages = messagesOf((await play(text, on, { sent: true })).played);
    expect(messages.map(({ bytes }) => `${Buffer.from(bytes)}`)).toEqual(["off\n", "on\n"]);
    const delays = messages.map(({ at }, index) => at - 20 * (index + 1));
    for (const delay of delays) expect(on === "sim" ? [0] : [0, 1]).toContain(delay);
  }
});

test("run prints its result, and then fails", async () => {
  const script = write("wrong.txt", "at 41 expect clock 40");
  const { status, stdout, stderr } = await cliInProcess(
    "run",
    script,
    "--cart",
    dir,
    "--json",
    "--sent",
  );
  const messages = [20, 40].map((at) => ({ at, text: "off\n" }));
  expect([status, JSON.parse(stdout).messages]).toEqual([1, messages]);
  expect(stderr).toContain("wrong.txt: line 1: at 41 ms, expected clock to be 40, but it is 41");
});

test("test runs every script, whatever becomes of the others, and records pictures", async () => {
  write("gears/a.test.txt", "at 5 press button2\nat 9 expect clock 9");
  write("gears/b.test.txt", "nonsense");
  write("gears/more/c.test.txt", "\ufeffat 3 expect clock 3\r\nexpect picture c.png\r\n");
  write("gears/node_modules/d.test.txt", "nonsense");
  const { status, stdout, stderr } = await cliInProcess("test", "--cart", "gears", "--record");
  expect(stdout.split("\n")).toEqual([
    "FAIL  gears/a.test.txt",
    expect.stringContaining(marked(SOURCE, "trap")),
    expect.stringContaining("after 0.005 s"),
    "FAIL  gears/b.test.txt",
    expect.stringContaining("line 1: expected a keyword"),
    "ok    gears/more/c.test.txt (2 checks)",
    "      recorded gears/more/c.png",
    "",
  ]);
  expect([status, stderr]).toEqual([1, "gears: 2 of 3 tests failed in the simulator.\n"]);
  expect(existsSync(join(folder, "gears/more/c.png"))).toBe(true);
});
