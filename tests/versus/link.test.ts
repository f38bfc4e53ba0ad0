import { describe, expect, it } from "vitest";
import { BlockKind, Mode, Side, State } from "../../sim/tetris/contract.ts";
import { Random } from "../../sim/console/random.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { Button4, gameOf, Hard, Left, Menu, Pause, Retry } from "../support/game.ts";
import { forSeeds } from "../support/random-play.ts";
import { rows, times } from "../support/shapes.ts";
import { otherBoard, silhouette } from "./boards.ts";
import { Controller, COUNTDOWN_MS, FOUR_ROWS, Pair, Wire } from "./pair.ts";

const DOOMED = `active T 0 3 -2; ${rows(times(20, "....XX...."))}`;
const RESULTS = ["Won", "Lost", "Drawn"];

const states = ({ a, b }: Pair) => [a, b].map(({ exports }) => State[exports.state()]);
const clocks = ({ a, b }: Pair) => [a, b].map(({ exports }) => exports.playedMs());
const pieces = ({ cart }: Controller) => [cart.exports.activePiece(), resultOf(cart).next];

function expectStopped(pair: Pair) {
  const before = clocks(pair);
  expect(clocks(pair.wait(1000))).toEqual(before);
  expect(states(pair)).toEqual(["Paused", "Paused"]);
}

function expectRunning(pair: Pair) {
  const before = clocks(pair);
  expect(clocks(pair.wait(500))).toEqual(before.map((ms) => ms + 500));
}

describe("the start", () => {
  it("waits for the other side, however long", () => {
    const pair = new Pair();
    pair.isCut = true;
    expectStopped(pair.wait(10_000));
    expect(pair.notices).toEqual(["Seeking", "Seeking"]);
    pair.isCut = false;
    for (let ms = 0; ms < 500; ms++) expect(pair.wait(1).notices).not.toContain("Silence");
    expectRunning(pair.connect());
  });

  it("counts down, and deals both the same pieces", () => {
    const pair = new Pair().wait(200);
    for (const { exports } of [pair.a, pair.b]) {
      expect(exports.countdownMs()).toBeGreaterThan(COUNTDOWN_MS - 200);
    }
    pair.connect();
    for (let piece = 0; piece < 8; piece++) {
      expect(pieces(pair.a)).toEqual(pieces(pair.b));
      pair.a.tap(Hard);
      pair.b.tap(Hard);
      pair.wait(40);
    }
  });

  it("tells two controllers with one seed apart by their clocks", () => {
    for (const lead of [1, 80, 1234]) {
      const pair = new Pair("seed 7", "seed 7", new Wire(200), new Wire(200));
      for (let ms = 0; ms < lead; ms++) pair.a.step();
      pair.connect();
      expect(pieces(pair.a)).toEqual(pieces(pair.b));
    }
  });

  it("finds a rematch that two such controllers ask for in the same millisecond", () => {
    for (const lead of [1, 80, 1234]) {
      const pair = new Pair("seed 7", "seed 7", new Wire(20), new Wire(20));
      for (let ms = 0; ms < lead; ms++) pair.a.step();
      pair.connect();
      for (const side of [pair.a, pair.b]) side.tap(Retry);
      expect(pair.wait(1).notices).toEqual(["Seeking", "Seeking"]);
      expect(pieces(pair.connect().a)).toEqual(pieces(pair.b));
    }
  });

  it.each([0, 200])("never takes its own echo for a rival, %i ms late", (delayMs) => {
    const [lonely, loop] = [new Controller("seed 1"), new Wire(delayMs)];
    for (let ms = 0; ms < 600_000; ms++) loop.carry(ms, lonely.step(), lonely);
    expect(lonely.notice).toBe("Seeking");
  });
});

describe("other traffic", () => {
  const firstFrame = (controller: Controller) => {
    for (;;) {
      const bytes = controller.step();
      if (bytes.length) return bytes;
    }
  };

  it("text changes nothing, and is not worth logging, even inside a frame", () => {
    const { a, b } = new Pair().connect();
    for (const byte of firstFrame(b).slice(0, 9)) expect(a.exports.receive(byte)).toBe(1);
    const before = a.cart.snapshot();
    for (const byte of Buffer.from("$0A K 120 04*5C\r\nL 100 R -20\n")) {
      expect(a.exports.receive(byte)).toBe(0);
    }
    expect(a.cart.snapshot()).toEqual(before);
  });

  it("a robot's chatter neither starts a match nor spoils one", () => {
    const random = new Random(1);
    const pair = new Pair(`seed 1; ${FOUR_ROWS}`);
    const chatter = (ms: number) => {
      for (; ms > 0; ms--) for (const byte of random.bytes(10)) pair.wait(1).b.hear(byte);
    };
    pair.isCut = true;
    chatter(1000);
    expect(pair.b.notice).toBe("Seeking");
    pair.isCut = false;
    pair.connect().a.tap(Hard);
    chatter(500);
    expect(pair.b.received).toEqual([4]);
    expect(pair.notices).toEqual(["None", "None"]);
  });

  it("a frame counts only with this version's check", () => {
    const frameOf = (version: number, name: number, to: number) => {
      const body = Buffer.alloc(20);
      body.writeUInt16LE(name, 0);
      body.writeUInt16LE(to, 2);
      body[4] = 0b10; // seeking
      let check = version;
      for (let at = 0; at < 16; at += 4) {
        check = Math.imul(check ^ body.readInt32LE(at), 0x85ebca6b);
        check ^= check >>> 15;
      }
      body.writeInt32LE(check & 0x7f7f7f7f, 16);
      return [0x02, ...body.map((byte) => byte | 0x80)];
    };
    const answered = (version: number) => {
      const controller = new Controller("seed 1");
      const name = Buffer.from(firstFrame(controller)).readUInt16LE(1) & 0x7f7f;
      for (const byte of frameOf(version, 0x0101, name)) controller.hear(byte);
      controller.step();
      return controller.notice;
    };
    expect([1, 2].map(answered)).toEqual(["None", "Seeking"]);
  });

  it("no other mode sends or listens", () => {
    const frame = firstFrame(new Controller("seed 1"));
    const { exports } = gameOf("mode versus").wait(1000).cart;
    expect(exports.transmit()).toBe(-1);
    expect(frame.filter((byte) => exports.receive(byte))).toEqual([]);
  });
});

describe("a match", () => {
  it("carries an attack, and shows each the other's board", () => {
    const pair = new Pair(`seed 1; ${FOUR_ROWS}`).connect();
    pair.a.tap(Hard);
    expect(pair.wait(200).b.exports.waitingFor(Side.Player)).toBe(4);
    pair.b.tap(Hard);
    pair.wait(600);
    expect(resultOf(pair.b.cart).board.join().match(/X/g)).toHaveLength(4 * 9);
    expect(otherBoard(pair.a.cart)).toEqual(silhouette(pair.b.cart));
    expect(otherBoard(pair.b.cart)).toEqual(silhouette(pair.a.cart));
  });

  it("holds an attack back until there is room for it", () => {
    const pair = new Pair(`seed 1; ${FOUR_ROWS}`).connect();
    pair.b.exports.attack(Side.Player, 30);
    pair.a.tap(Hard);
    expect(pair.wait(500).b.received).toEqual([]);
    pair.b.tap(Hard);
    expect(pair.wait(500).b.received).toEqual([4]);
  });

  it.each([
    ["a pause", [Pause], [Pause]],
    ["the menu", [Menu], [Menu, Pause]],
  ])("stops on both sides for %s", (_, stop, goOn) => {
    const pair = new Pair().connect();
    pair.b.tap(...stop);
    expectStopped(pair.wait(5000));
    expect(pair.a.notice).toBe("TheyPaused");
    pair.b.tap(...goOn);
    expectRunning(pair.wait(200));
  });

  it.each(["both", "toA"])("stops after 3 s of silence (%s), and goes on afterwards", (which) => {
    const pair = new Pair().connect();
    const wire = which === "both" ? pair : pair.toA;
    wire.isCut = true;
    expect(pair.wait(2900).notices).toEqual(["None", "None"]);
    expect(pair.wait(200).notices).toEqual(["Silence", "Silence"]);
    expectStopped(pair);
    wire.isCut = false;
    expectRunning(pair.wait(200));
  });

  it("starts the repeat delay again after the other side's pause", () => {
    const pair = new Pair("seed 1; setting repeat-rate 0; active O 0 3 5").connect();
    pair.a.hold(Left, 20);
    pair.a.hold(0, 500);
    pair.a.hold(Left, 2000);
    pair.wait(100).b.tap(Pause);
    pair.wait(1000).b.tap(Pause);
    pair.until(() => pair.a.notice === "None");
    expect([150, 30].map((ms) => pair.wait(ms).a.exports.activeX(0))).toEqual([3, 0]);
  });

  it("stays paused under a menu that was opened in a silence", () => {
    const pair = new Pair().connect();
    pair.isCut = true;
    pair.wait(3100).a.tap(Menu);
    pair.wait(100).isCut = false;
    expectStopped(pair.wait(200));
  });
});

describe("the result", () => {
  it("is a win for the side that is left, and sets no record", () => {
    const pair = new Pair(`seed 1; ${DOOMED}`).connect();
    pair.a.tap(Hard);
    expect(pair.wait(300).notices).toEqual(["Lost", "Won"]);
    expect([pair.a, pair.b].map(({ cart }) => resultOf(cart).won)).toEqual([false, true]);
    expect(pair.b.exports.recordOf(Mode.Link, 0)).toBe(0);
  });

  it("is a draw if each tops out before hearing of the other", () => {
    const pair = new Pair(`seed 1; ${DOOMED}`, `seed 2; ${DOOMED}`, new Wire(200), new Wire(200));
    pair.connect().a.tap(Hard);
    pair.wait(100).b.tap(Hard);
    expect(pair.wait(50).notices).toEqual(["Undecided", "Undecided"]);
    expect(pair.wait(500).notices).toEqual(["Drawn", "Drawn"]);
    expect([pair.a, pair.b].map(({ cart }) => resultOf(cart).won)).toEqual([false, false]);
  });

  it("reaches the loser even if the winner has moved on", () => {
    const pair = new Pair(`seed 1; ${DOOMED}`).connect();
    pair.toA.isCut = true;
    pair.a.tap(Hard);
    expect(pair.wait(300).notices).toEqual(["Undecided", "Won"]);
    pair.b.tap(Retry);
    pair.wait(300).toA.isCut = false;
    expect(pair.wait(300).notices).toEqual(["Lost", "Seeking"]);
  });

  it("is followed by a rematch, with other pieces, after one press each", () => {
    const pair = new Pair("seed 1").connect();
    const dealt = [pieces(pair.a)];
    for (let match = 0; match < 3; match++) {
      pair.a.tap(...times(20, Hard));
      pair.wait(1500).a.tap(Button4);
      expect(pair.wait(1000).notices).toEqual(["Seeking", "Won"]);
      pair.b.tap(Button4);
      pair.wait(100).connect();
      expect(pieces(pair.a)).toEqual(pieces(pair.b));
      dealt.push(pieces(pair.a));
    }
    expect(new Set(dealt.map(String)).size).toBe(4);
  });

  it("is none after a power cut, even if the same seed comes again", () => {
    const pair = new Pair();
    pair.a.cutPower(5);
    pair.connect().a.tap(Pause, Pause);
    pair.wait(500).a.cutPower(5);
    expect(pair.wait(500).notices).toEqual(["Seeking", "TheyLeft"]);
    expect(resultOf(pair.b.cart).won).toBe(false);
    pair.b.tap(Button4);
    expectRunning(pair.wait(100).connect());
  });
});

it("what is sent has no bearing on the game", () => {
  const [drained, undrained] = [new Controller("seed 1"), new Controller("seed 1")];
  const other = new Controller("seed 2");
  for (let ms = 0; ms < 8000; ms++) {
    for (const byte of drained.step()) other.hear(byte);
    undrained.exports.step(0);
    for (const byte of other.step()) for (const side of [drained, undrained]) side.hear(byte);
  }
  expect(undrained.exports.playedMs()).toBeGreaterThan(4000);
  expect(undrained.cart.save(BlockKind.Snapshot)).toEqual(drained.cart.save(BlockKind.Snapshot));
});

it("seeded matches lose no attack and agree, with 5% spoilt, 200 ms of delay and cuts", () => {
  const seen = new Set<string>();
  let attacks = 0;
  forSeeds(40, (random) => {
    const wire = () => new Wire(200, 5, random);
    const pair = new Pair(`seed ${random.next()}`, `seed ${random.next()}`, wire(), wire());
    const { a, b } = pair;
    for (const side of [a, b]) side.letBotPlay(12 + random.below(30));
    pair.connect();

    if (random.below(3) === 0) {
      const [victim, other] = random.below(2) ? [a, b] : [b, a];
      pair.wait(random.below(5000));
      victim.cutPower(random.next());
      pair.until(() => other.notice === "TheyLeft");
      expect(other.exports.won()).toBe(0);
      for (const side of [a, b]) [side.sent, side.received] = [[], []];
      other.tap(Retry);
      pair.wait(1500).connect();
    }

    for (let cuts = 0; cuts < 2; cuts++) {
      const cut = random.pick([pair, pair.toA, pair.toB]);
      pair.wait(random.below(15_000));
      cut.isCut = true;
      pair.wait(random.below(6000));
      cut.isCut = false;
    }
    // Both stop taking care at about the same time, which makes for close endings.
    for (const side of [a, b]) side.dropAll();
    pair.until(() => pair.notices.every((notice) => RESULTS.includes(notice)));
    pair.until(() => [a, b].every(({ exports }) => !exports.waitingFor(Side.Other)));
    expect(["Won,Lost", "Lost,Won", "Drawn,Drawn"]).toContain(String(pair.notices));
    expect([a, b].map(({ exports }) => exports.won() === 1)).toEqual(
      pair.notices.map((notice) => notice === "Won"),
    );
    expect(b.received).toEqual(a.sent);
    expect(a.received).toEqual(b.sent);
    seen.add(String(pair.notices));
    attacks += a.sent.length + b.sent.length;
  });
  expect(seen.size).toBe(3);
  expect(attacks).toBeGreaterThan(200);
});
