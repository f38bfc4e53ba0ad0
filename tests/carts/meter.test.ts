// The simulator knows the chip's time. All times are modelled, so none depends on this machine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { folderOf, JOBS } from "../../bench/jobs/list.ts";
import { errorInJob, errorsInPlay } from "../../bench/meter/measure.ts";
import { GOAL, PLAYED } from "../../bench/meter/tables.ts";
import { CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { playFile } from "../../cli/run/play-file.ts";
import { Subject } from "../../cli/run/subject.ts";
import { ROOT } from "../../compiler/paths.ts";
import { IS_FULL, sampleOf } from "../support/sweep.ts";
import { HOSTS } from "./hosts.ts";
import { HANG } from "./sources.ts";
import { cartWith, marked, write } from "./support.ts";

/** As `run` plays it. */
async function run(subject: Subject, on, script: string, board = DEFAULT_BOARD) {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  try {
    const { cart, stopped } = await playFile("a.txt", Buffer.from(script), subject, { on, board });
    const notes = printed.mock.calls.map(([line]) => line).filter((line) => /^a.txt/.test(line));
    return { notes, stopped: stopped?.message, score: stopped ? undefined : cart.score() };
  } finally {
    printed.mockRestore();
  }
}

describe("the meter is within its goal", () => {
  const jobs = JOBS.filter(({ name }) => IS_FULL || ["sort", "odometry"].includes(name));
  test.each(jobs)("on the job $name", async (job) => {
    const error = errorInJob(await prepareCart(folderOf(job)), DEFAULT_BOARD);
    expect(Math.abs(error)).toBeLessThan(GOAL);
  });

  test.each(IS_FULL ? PLAYED : PLAYED.slice(-2))("on %s", async (folder) => {
    const cart = await prepareCart(join(ROOT, folder));
    for (const board of sampleOf(CONTROLLERS.toReversed())) {
      const errors = Object.values(errorsInPlay(cart, board)).map(Math.abs);
      expect(Math.max(...errors), board.name).toBeLessThan(GOAL);
    }
  });
});

const SLOW = `import { fill } from "rdc-tetris/console";
let choice = 0;
let total = 1;
export function receive(byte: i32): void { choice = byte; }
export function score(): i32 { return total; }

function churn(turns: i32): void {
  for (let i = 0; i < turns; i++) total = total * 31 + (i % 7); // churn
}
function depth(n: i32): i32 { return n < 2 ? n : depth(n - 1) + depth(n - 2); }

function wait(): void {
  while (choice != 0) { // wait
    for (let i = 0; i < 1000; i++) total += i;
    churn(100_000);
    total += depth(10);
  }
}

export function step(): i32 {
  if (choice == 1) {
    for (let round = 0; round < 3; round++) {
      wait(); // caller
    }
  }
  if (choice == 2) for (;;) fill(0, 0, 128, 160, total++ & 7); // fill
  if (choice == 3) while (true) {} // empty
  if (choice == 4) { churn(400_000); churn(400_000); churn(400_000); }
  if (choice == 5) churn(3000);
  if (choice == 6) churn(300);
  return 0;
}

export function draw(): void {}
`;

describe("a cart that is too slow", () => {
  let subject: Subject;
  beforeAll(async () => {
    subject = await Subject.of(cartWith("slow", SLOW));
  });
  const script = (choice: number, end = 5) => `at 2 receive 0${choice}\nat ${end} end`;

  test("is blamed on the loop that does not end, with its callers", async () => {
    expect((await run(subject, "sim", script(1))).stopped).toBe(
      `${marked(SLOW, "wait")}: ${HANG}\n  called from ${marked(SLOW, "caller")}\n  after 0.002 s`,
    );
  });

  test.each([
    [2, "fill"],
    [3, "empty"],
  ])("stops at the loop of %i, marked %s", async (choice, mark) => {
    const { stopped } = await run(subject, "sim", script(choice));
    expect(stopped).toContain(`${marked(SLOW, mark)}: ${HANG}`);
  });

  test("paints no more in an endless loop than the wire carries before the watchdog", async () => {
    const fill = vi.spyOn(subject.dialect.cart.screen, "onPaint");
    await run(subject, "sim", script(2));
    expect(fill.mock.calls.length).toBeGreaterThan(25);
    expect(fill.mock.calls.length).toBeLessThan(1000);
    fill.mockRestore();
  });

  test("stops when several loops outlast the watchdog together", async () => {
    expect((await run(subject, "sim", script(4))).stopped).toContain(HANG);
  });

  test.each(HOSTS)("gets a note with the function on %s, and a fast one gets none", async (on) => {
    const { notes } = await run(subject, on, script(5, 100));
    expect(notes).toEqual([
      expect.stringMatching(
        on === "sim" ? /chip would fall behind at 0.002 s/ : /board fell behind/,
      ),
    ]);
    expect(notes[0]).toMatch(/The function churn takes (9\d|100)% of that time/);
    expect(notes[0]).toContain(marked(SLOW, "churn"));
    expect((await run(subject, on, script(6, 100))).notes).toEqual([]);
  });
});

test("a picture that waits in the drawing queue makes no step late, on either host", async () => {
  const subject = await Subject.of(join(ROOT, "bench/meter/carts/status"));
  for (const on of HOSTS) {
    expect((await run(subject, on, "at 250 end", CONTROLLERS[1])).notes, on).toEqual([]);
  }
});

test("a picture holds the steps up on both hosts only in a cart for size with no serial port", async () => {
  const source = `import { clear, every, redraw } from "rdc-tetris/console";
    export function score(): i32 { return 0; }
    export function step(): void { if (every(50)) redraw(); }
    export function draw(): void { clear(); }`;
  for (const [optimise, notes] of [
    ["size", 1],
    ["speed", 0],
  ]) {
    write(`for ${optimise}/cart.json`, JSON.stringify({ optimise }));
    const subject = await Subject.of(cartWith(`for ${optimise}`, source));
    for (const on of HOSTS) {
      const played = await run(subject, on, "at 160 end", CONTROLLERS[1]);
      expect(played.notes, `${optimise} on ${on}`).toHaveLength(notes);
    }
  }
});

describe("slow-loop ends in the same way on both hosts", () => {
  const source = readFileSync(join(import.meta.dirname, "cases/slow-loop/index.ts"), "utf8");

  test("as it is: behind, but before the watchdog", async () => {
    const subject = await Subject.of(cartWith("slow-loop", source));
    const [sim, board] = [
      await run(subject, "sim", "at 5 end"),
      await run(subject, "board", "at 5 end"),
    ];
    expect([sim.stopped, board.stopped, sim.score]).toEqual([undefined, undefined, board.score]);
    const [foreseen, real] = [sim, board].map(({ notes }) => +/(\d+) ms\. /.exec(notes[0])![1]);
    expect(Math.abs(foreseen / real - 1)).toBeLessThan(GOAL / 100);
  });

  test("with five times the turns: stopped at its loop", async () => {
    const subject = await Subject.of(cartWith("slower-loop", source.replace("300000", "1500000")));
    for (const on of HOSTS) {
      expect((await run(subject, on, "at 5 end")).stopped).toContain(`index.ts:9: ${HANG}`);
    }
  });
});
