// "Watch the controller", with the modelled probe behind navigator.usb.
import { expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { buildPage } from "../../cli/play/page.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { savePagesWith } from "../../sim/board/journal.ts";
import { BlockKind, Input, State } from "../../sim/tetris/contract.ts";
import { cartWith, marked, write } from "../carts/support.ts";
import { blockOf, cartOn } from "../firmware/support.ts";
import { plugIntoPage } from "../flash/remote-usb.ts";
import { currentImage, Rig } from "../flash/rig.ts";
import { direct, press, untilFollowed } from "../monitor/director.ts";
import { Press, REMOTE } from "../monitor/remote.ts";
import { PHONE, replayed, useBrowser } from "./browser.ts";
import { expectSoundAt } from "./layout.ts";

const visit = useBrowser();
const PATIENT = { timeout: 80_000 };

const remote = await prepareCart(cartWith("remote", REMOTE));
const { bin, elf } = remote.imageFor(DEFAULT_BOARD);
const remoteImage = { bin, symbols: new Symbols(elf) };
const remoteHtml = write("remote.html", await buildPage(remote));

async function watch(rig, options = {}) {
  const player = await visit(options);
  await plugIntoPage(player.page, rig ? [rig.device] : []);
  await player.click("Watch the controller");
  return player;
}

const textOf = (player, id) => player.pass().then(() => player.page.innerText(id));

async function expectMirrored(player, { board }) {
  const isSame = async () => {
    await player.pass();
    return (await player.pixels()).equals(Buffer.from(board.picture().rgba));
  };
  await expect.poll(isSame, PATIENT).toBe(true);
}

test("a whole game of Marathon is mirrored with the board's pixels and score, while TX stays idle", async () => {
  const savePages = savePagesWith(blockOf("mode marathon", BlockKind.Stored));
  const rig = new Rig(currentImage(), { savePages });
  const { board } = rig;
  let mayGoOn = false;
  const played = direct(
    rig,
    function* () {
      yield* untilFollowed(rig);
      yield* press(rig, Input.Button4);
      for (let piece = 0; cartOn(board).exports.state() !== State.GameOver; piece++) {
        yield* press(rig, [Input.Button3, Input.Button6, Input.Button7][piece % 3]);
        yield* press(rig, Input.Button5, 280);
      }
      yield () => mayGoOn;
      yield* press(rig, Input.Button4, 600);
    },
    10,
  );
  const player = await watch(rig, { viewport: { width: 1280, height: 800 } });
  const stored = await player.storage();
  await player.waitForPhase("replay");
  await player.page.evaluate(() => dispatchEvent(new Event("blur")));
  await expect.poll(() => player.pass().then(() => player.description()), PATIENT).toMatch(/over/i);
  await expectMirrored(player, rig);
  const score = cartOn(board).score();
  expect(score).toBeGreaterThan(100);
  expect(await textOf(player, "#replay-score")).toBe(`Score ${score}`);
  expect(await textOf(player, "#replay-name")).toBe("The controller, live");
  expect(await textOf(player, "#replay-notes")).toBe("");

  const { result } = replayed(await player.download(() => player.click("Download")));
  expect(result).toMatchObject({ mode: "marathon", score });

  // The viewer goes back, and the board's next game does not take that away.
  const live = await player.pixels();
  await player.click("Pause");
  await player.page.locator("#replay-position").fill("3000");
  mayGoOn = true;
  await played;
  await expect.poll(() => textOf(player, "#replay-time")).toMatch(/^0:03/);
  const earlier = await player.pixels();
  expect(earlier.equals(live)).toBe(false);
  await expectSoundAt(player, ["320x568", "1280x800"], "watching");
  await player.click("Back to live");
  await expect.poll(() => textOf(player, "#replay-name")).toBe("The controller, live");
  expect(await player.page.inputValue("#replay-game")).toBe("2");
  expect(await player.storage()).toEqual(stored);

  await player.click("Play from here");
  expect([await player.phase(), await player.notices()]).toEqual([
    "playing",
    "This game sets no record.",
  ]);
  await expect.poll(() => rig.device.opened).toBe(false);
  expect([board.uart, board.isHalted, rig.violations]).toEqual(["", false, []]);
});

test("a remote is mirrored up to its trap; a pulled cable is named; playing on leaves the save alone", async () => {
  const rig = new Rig(remoteImage);
  const { board } = rig;
  let mayGoOn = false;
  void direct(rig, function* () {
    yield* untilFollowed(rig);
    board.sticks = [0, 70, 0, 0];
    board.receive([42]);
    yield* press(rig, Press.Save);
    yield 300;
    yield () => mayGoOn;
    yield* press(rig, Press.Trap);
    rig.probe.pullCableAt(20);
  });
  const player = await watch(rig, { html: remoteHtml, ...PHONE });
  await player.waitForPhase("replay");
  await expect.poll(() => textOf(player, "#replay-score"), PATIENT).toBe("Score 1,042,070");
  await expectMirrored(player, rig);
  await expect.poll(() => board.readWord("replay_steps"), PATIENT).toBeGreaterThan(300);
  mayGoOn = true;
  await expect
    .poll(() => textOf(player, "#replay-notes"), PATIENT)
    .toMatch(new RegExp(`probe was unplugged[^]*${marked(REMOTE, "trap")}: `));
  expect(await textOf(player, "#replay-name")).toBe("The controller, not connected");

  await player.click("Play from here");
  expect(await player.notices()).toMatch(/stopped here/);
  await player.page.locator("#replay-position").fill("250");
  await player.pass();
  await player.click("Play from here");
  await player.keys("Digit4");
  // The board's stick is not the player's, so the cart is told that it was let go.
  expect(await player.description()).toBe("remote, score 2042000");
  expect(Object.keys(await player.storage()).filter((key) => /progress/.test(key))).toEqual([]);
  expect(String(await player.download())).toMatch(/score 2042000[^]*sticks 0 70[^]*sticks 0 0/);
});

test("no probe, and another cart on the board, are each explained", async () => {
  const alone = await watch(undefined, PHONE);
  expect(await textOf(alone, "#watch-problem")).toMatch(/No ST-Link probe was found/);

  const rig = new Rig(remoteImage);
  const player = await watch(rig);
  await player.page.waitForSelector("#watch-problem", PATIENT);
  expect(await textOf(player, "#watch-problem")).toMatch(/another cart than Tetris/i);
  expect([await player.phase(), rig.device.opened, rig.board.isHalted]).toEqual([
    "launch",
    false,
    false,
  ]);
});
