// The log through the modelled probe: the firmware's ring, and the driver that reads it.
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { BlockKind, Input } from "../../assembly/console/contract.ts";
import { withChip } from "../../boards/chips.ts";
import { DEFAULT_BOARD, findBoard } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { imageOfCarts } from "../../cli/collection.ts";
import { loadDialect } from "../../cli/load-tetris.ts";
import { Subject } from "../../cli/run/subject.ts";
import { PROBE_LOG_KEY, SIGNPOST_OFFSETS } from "../../compiler/link/probe-log.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { followLog } from "../../probe/follow-log.ts";
import { savePagesOf } from "../../sim/board/journal.ts";
import { Playback } from "../../sim/console/playback.ts";
import { FollowedLog } from "../../sim/console/script/followed-game.ts";
import { cartWith, write } from "../carts/support.ts";
import { blockOf, booted, pixelsOf, resetCausesOf } from "../firmware/support.ts";
import { currentImage, flashStart, Rig } from "../flash/rig.ts";
import { direct, press, untilFollowed } from "./director.ts";
import { Press, REMOTE, STOP_MESSAGE } from "./remote.ts";

cartWith("remote", REMOTE);
const remoteFolder = dirname(write("remote/cart.json", STOP_MESSAGE));
const remote = await prepareCart(remoteFolder);
const loaded = ({ bin, elf }) => ({ bin, symbols: new Symbols(elf) });
const remoteRig = (description = DEFAULT_BOARD, options = {}) =>
  new Rig(loaded(remote.imageFor(description)), { description, ...options });
const keyAt = ({ board }) => board.symbols.address("probe_log") + 12;

/** Follows the board until the script ends. */
async function follow(rig, script: () => Generator) {
  const [log, lines, stop] = [new FollowedLog(), [], new AbortController()];
  const directed = direct(rig, script).finally(() => stop.abort());
  const following = followLog(rig.device, rig.description.memory, stop.signal, (news) => {
    for (const line of news.lines) lines.push(log.add(line));
    if (news.stepsBegun !== undefined) log.game?.reach(news.stepsBegun);
  }).catch((error) => error);
  const failure = await Promise.race([following, directed.then(() => following)]);
  expect(rig.violations).toEqual([]);
  const texts = (kind) => lines.filter((line) => line.kind === kind).map(({ text }) => text);
  return { game: log.game, texts, failure };
}

function replayed(game, prepared = remote) {
  const { dialect } = Subject.from(prepared);
  const playback = new Playback(dialect.cart, game.replayIn(dialect));
  playback.runTo(game.end);
  return dialect.cart;
}

// A heap and the ring for received bytes leave the least RAM over, above all beside the larger panel.
test.each(["rdc-controller", "rdc-controller-st7789"])(
  "%s: a remote's save, sticks and received bytes replay, and its robot gets its bytes alone",
  async (name) => {
    const savePages = savePagesOf({ cart: remote.info.id, block: Uint8Array.of(7, 0, 0, 0) });
    const rig = remoteRig(findBoard(name), { savePages });
    const { board } = rig;
    const { game, texts, failure } = await follow(rig, function* () {
      yield* untilFollowed(rig);
      board.receive(Buffer.from("ok 1\n"));
      for (let speed = 1; speed <= 80; speed++) {
        board.sticks = [0, speed, 0, 0];
        yield 1;
      }
      yield 300;
    });
    expect([failure, game.ending]).toEqual([undefined, undefined]);
    expect(texts("C")).toEqual(["saves: 7", "a quarter, \\00E9\\0024\\002A"]);
    const cart = replayed(game);
    expect(cart.score()).toBe(7_309_080);
    board.runUntil(() => board.isAtRest);
    if (name === "rdc-controller")
      expect(pixelsOf(board.picture())).toBe(pixelsOf(cart.screen.picture));
    expect(board.uart).toMatch(/^(go\n){15,}$/);
    expect([board.isHalted, board.readWord(keyAt(rig))]).toEqual([false, 0]);
    expect(resetCausesOf(board)).toEqual(["power", "software"]);
  },
);

test("where the ring is smallest, a trap's place and cause still fit in it", async () => {
  const rig = remoteRig(findBoard("rdc-controller-st7789"));
  const { texts } = await follow(rig, function* () {
    yield* untilFollowed(rig);
    yield* press(rig, Press.Trap, 100);
  });
  expect(rig.board.symbols.get("probe_ring").size).toBeGreaterThanOrEqual(256);
  expect([texts("T").length, texts("F")]).toEqual([1, ["Wasm trap: abort: Index out of range"]]);
});

test("a flood of console.log is counted to the line, and costs the game nothing", async () => {
  const rig = remoteRig();
  const { game, texts } = await follow(rig, function* () {
    yield* untilFollowed(rig);
    yield* press(rig, Press.Flood);
    yield* press(rig, Press.Save);
  });
  const lost = texts("F").reduce((sum, text) => sum + Number(/lost: (\d+)/.exec(text)[1]), 0);
  expect(lost).toBeGreaterThan(0);
  expect(texts("C").filter((text) => text.includes("flood")).length + lost).toBe(200);
  expect([game.ending, replayed(game).score()]).toEqual([undefined, 1_000_000]);
});

test("a probe that falls behind is told how many of the game's lines it has lost", async () => {
  const rig = remoteRig();
  const { game, texts } = await follow(rig, function* () {
    yield* untilFollowed(rig);
    for (let change = 1; change <= 100; change++) {
      rig.board.buttons = change % 2 ? Input.Button8 : 0;
      rig.board.run(2);
    }
    yield 30;
  });
  expect(texts("K").length + Number(texts("L")[0])).toBe(100);
  expect(game.ending).toBe("lost lines");
  expect(game.end).toBeLessThan(parseInt(texts("K").at(-1)) + 2);
});

test("a pulled cable never stalls the cart, and its sticks still count", async () => {
  const rig = remoteRig();
  const { board } = rig;
  const { failure } = await follow(rig, function* () {
    yield* untilFollowed(rig);
    rig.probe.pullCable();
  });
  expect(failure.reason).toBe("probe-gone");
  const [steps, sent] = [board.readWord("replay_steps"), board.uart.length];
  for (let speed = 1; speed <= 100; speed++) {
    board.sticks = [0, speed, 0, 0];
    board.run(4);
    expect(board.readWord("samples_taken") - board.readWord("samples_used")).toBeLessThan(4);
  }
  expect(board.readWord("replay_steps") - steps).toBeGreaterThan(395);
  expect(board.uart.slice(sent).match(/go/g).length).toBeGreaterThanOrEqual(19);
  expect(board.log.text).toMatch(/ J \d+ 00640000/);
  expect(board.uart).not.toMatch(/stop|\$/);
});

test("RAM that holds the key at power-up does not switch the log on", () => {
  const rig = new Rig(currentImage());
  const { board } = rig;
  board.writeWord(keyAt(rig), PROBE_LOG_KEY);
  const ring = board.read("probe_ring");
  booted(board).run(20);
  expect([board.readWord(keyAt(rig)), board.read("probe_ring")]).toEqual([0, ring]);
  expect(board.log.text).not.toMatch(/ G /);
});

test("a board that is switched off and on is reported, and a program with no log is left running", async () => {
  const rig = remoteRig();
  const { failure } = await follow(rig, function* () {
    yield* untilFollowed(rig);
    rig.board.powerCycle();
    yield 100;
  });
  expect(failure.reason).toBe("board-gone");

  const other = remoteRig();
  for (const offset of SIGNPOST_OFFSETS) other.board.writeWord(flashStart + offset, 0);
  expect((await follow(other, () => untilFollowed(other))).failure.reason).toBe("no-log");
  expect(other.board.isHalted).toBe(false);
});

test("of several carts on the larger chip, it follows the one that is chosen", async () => {
  const description = withChip(DEFAULT_BOARD, "c8");
  const first = cartWith(
    "first",
    "export function step(inputs: i32): i32 { return 0; }\nexport function draw(): void {}",
  );
  const carts = [];
  for (const dir of [first, remoteFolder])
    carts.push(await prepareCart(dir, undefined, description.memory));
  const rig = new Rig(loaded(await imageOfCarts(carts, description)), { description });
  const { game } = await follow(rig, function* () {
    yield 500;
    yield* press(rig, Input.Button3);
    yield* press(rig, Input.Button5);
    yield 100;
    yield* press(rig, Press.Save);
  });
  expect(carts[1].chipWithCrc(game.crc)).toBeDefined();
  expect(replayed(game, carts[1]).score()).toBe(1_000_000);
});

test("Tetris's starting block is read whole where the ring is too small for it, and it still saves", async () => {
  const description = findBoard("rdc-controller-st7789");
  const savePages = savePagesOf({ cart: 0, block: blockOf("mode marathon", BlockKind.Stored) });
  const rig = new Rig(currentImage(description), { description, savePages });
  const { board } = rig;
  const { game, texts } = await follow(rig, function* () {
    yield* untilFollowed(rig);
    // A stored game comes back paused, and the next pause saves it.
    yield* press(rig, Input.Button4);
    yield* press(rig, Input.Button6);
    yield* press(rig, Input.Button4);
    yield 400;
  });
  expect([texts("G").length, texts("L"), game.ending]).toEqual([1, [], undefined]);
  const { block } = game.replayIn(loadDialect());
  expect(block.findLastIndex(Boolean)).toBeGreaterThan(board.symbols.get("probe_ring").size / 2);
  expect(board.flashOperations).toBeGreaterThan(0);
  expect(board.uart).toBe("");
});
