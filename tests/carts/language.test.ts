// Ordinary AssemblyScript, and how it goes wrong, in the simulator and on the chip.
import { beforeAll, describe, expect, test } from "vitest";
import { Subject } from "../../cli/run/subject.ts";
import { trapIn } from "../../cli/run/traps.ts";
import { HOSTS, play } from "./hosts.ts";
import { FAULTS, FAULTY, HANG, ORDINARY, ORDINARY_LINES, SHAPES } from "./sources.ts";
import { cartWith, marked, write } from "./support.ts";

describe("ordinary AssemblyScript", () => {
  let subject: Subject;
  // Its files are saved as PowerShell and Notepad save them.
  beforeAll(async () => {
    const asSaved = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    write("ordinary/my pärts/shapes.ts", asSaved(SHAPES));
    subject = await Subject.of(cartWith("ordinary", Buffer.from(asSaved(ORDINARY), "utf16le")));
  });

  test.each(HOSTS)("runs on the %s", (on) => {
    ORDINARY_LINES.forEach((line, index) => {
      const { logs, stopped } = play(subject, on, `seed ${index + 1}\nat 1 end`);
      expect(stopped).toBeUndefined();
      expect(logs).toEqual(["top", line]);
    });
  });
});

describe("a trap", () => {
  let subject: Subject;
  beforeAll(async () => void (subject = await Subject.of(cartWith("faulty", FAULTY))));
  const script = (choice: number) =>
    `at 3 receive ${choice.toString(16).padStart(2, "0")}\nat 9 end`;
  const firstLine = (error?: Error) => error?.message.split("\n")[0];

  test.each(FAULTS)("%i names its line in the simulator: %s, %s", (choice, mark, cause) => {
    const { stopped } = play(subject, "sim", script(choice));
    expect(firstLine(stopped)).toBe(`${marked(FAULTY, mark)}: ${cause}`);
  });

  test.each(FAULTS.filter(([, , cause]) => cause !== HANG))(
    "%i is logged by the chip, and maps back to the same: %s, %s",
    async (choice, mark, cause) => {
      const { logged } = play(subject, "board", script(choice));
      expect(logged?.step).toBe(3);
      expect(firstLine(await subject.traced(logged!))).toBe(`${marked(FAULTY, mark)}: ${cause}`);
      expect(await subject.traced({ ...logged!, crc: logged!.crc ^ 1 })).toBeUndefined();
    },
  );

  test("that is a hang on the chip gets its line from the simulator", async () => {
    const told = async (choice: number) => {
      const played = play(subject, "board", script(choice));
      return firstLine(await trapIn(played, subject, played.script));
    };
    expect(await told(9)).toBe(`${marked(FAULTY, "loop")}: ${HANG}`);
    expect(await told(17)).toBe(`${marked(FAULTY, "slow")}: ${HANG}`);
  });

  test("in `score` names its line too", () => {
    const { cart } = play(subject, "sim", script(19));
    expect(() => subject.dialect.outcomeOf(cart)).toThrow(`${marked(FAULTY, "score")}: integer`);
  });

  test("is not needed for the last step's console.log to get out of the chip", () => {
    const [sim, board] = HOSTS.map((on) => play(subject, on, "at 9 receive 12"));
    expect(sim.logs.slice(7)).toEqual([expect.stringMatching(/^a line/), "asserted"]);
    expect([board.logs, board.text]).toEqual([sim.logs, ""]);
  });

  test("leaves nothing behind for the next start", () => {
    expect(play(subject, "sim", script(6)).stopped).toBeDefined();
    expect(play(subject, "sim", script(12)).stopped).toBeUndefined();
  });
});

describe("both hosts have the same limits", () => {
  const PROBE = `import { bitmap, cell, fill, glyph } from "rdc-tetris/console";
    const shape = memory.data<u8>([0b10110000, 0b10000000, 0b01001111, 0b00000000]);
    let now = 0;
    let seed = 0;
    export function start(given: i32): i32 { seed = given; return 0; }
    export function step(): i32 {
      if (++now != 2) return 0;
      if (seed) store<u8>(seed, 1);
      return 0;
    }
    export function score(): i32 { return now; }
    export function transmit(): i32 { return seed == 1 ? 65 : -1; }
    export function draw(): void {
      fill(-5, -5, 20, 20, 1); fill(120, 150, 1000, 1000, 2); fill(9, 9, 0, -3, 3); fill(200, 9, 5, 5, 3);
      glyph(124, 60, 0, 65, 13, 5); glyph(-2, 157, 1, 9999, 13, 6); cell(-3, 40, 4, 99);
      bitmap(-1, 80, 9, 2, shape, 13, 7); bitmap(122, 159, 9, 2, shape, 13, 7); bitmap(60, 60, 9, 2, shape, 13, 7);
    }`;
  let subject: Subject;
  beforeAll(async () => void (subject = await Subject.of(cartWith("probe", PROBE))));
  const stops = (on: string, seed: number) =>
    Boolean(play(subject, on, `seed ${seed}\nat 3 end`).stopped);

  test.each(HOSTS)("the %s stops at the first byte past memory, and at 5,000", (on) => {
    const { memoryBytes } = subject.dialect.cart.info;
    const addresses = [memoryBytes - 1, memoryBytes, 5000, 0xffffffff];
    expect(addresses.map((address) => stops(on, address))).toEqual([false, true, true, true]);
  });

  test("a cart that never stops sending is held to the wire's rate", () => {
    const [sim, board] = HOSTS.map((on) => play(subject, on, "seed 1\nat 500 end").sent.length);
    expect(sim).toBe(Math.floor(512 + 499 * 11.52));
    expect(Math.abs(board / sim - 1)).toBeLessThan(0.1);
  });

  test("what lies off the screen is left out, and the chip's globals come back", () => {
    const [sim, board] = HOSTS.map((on) =>
      play(subject, on, `seed 0\nat ${on === "sim" ? 3 : 7} end`),
    );
    expect(Buffer.from(board.picture.rgba).equals(Buffer.from(sim.picture.rgba))).toBe(true);
    expect(new Set(new Uint32Array(sim.picture.rgba.buffer)).size).toBeGreaterThan(5);
    expect(board.cart.exports.score!()).toBe(7);
  });
});
