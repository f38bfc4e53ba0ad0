// Link in the page, against a virtual board behind Web Serial.
import { expect, test } from "vitest";
import { Input, Notice } from "../../sim/tetris/contract.ts";
import { savePagesWith } from "../../sim/board/journal.ts";
import { blockOf, booted, cartOn, gameBoard } from "../firmware/support.ts";
import { otherBoard, silhouette } from "../versus/boards.ts";
import { useBrowser } from "../web/browser.ts";
import { exchange, installSerial } from "./web-serial.ts";
import { IS_FULL } from "../support/sweep.ts";

const visit = useBrowser();
const SLICE_MS = 40;

test("with nothing connected, Link says how to connect", async () => {
  const player = await visit({ before: installSerial });
  const link = player.page.getByRole("region", { name: "Link to a controller" });
  expect(await link.isVisible()).toBe(false);
  await player.click(/^Link/);
  expect(await link.innerText()).toMatch(/No port is connected[^]*TX to PB7[^]*HC-05/);
  expect(await player.button("Resume").count(), "nobody has paused").toBe(0);

  const without = await visit({ before: () => delete Navigator.prototype.serial });
  await without.click(/^Link/);
  expect(await without.page.innerText("#link")).toMatch(/no Web Serial.*Chrome, Edge/);
});

test.runIf(IS_FULL)(
  "the page plays a match against a board, and its download replays it",
  async () => {
    const player = await visit({ before: installSerial });
    const board = booted(gameBoard({ savePages: savePagesWith(blockOf("mode link")) }));
    let taken = 0;
    async function run(ms, hz = 25) {
      for (let passed = 0; passed < ms; passed += SLICE_MS) {
        board.run(SLICE_MS);
        const sent = board.uart.slice(taken);
        taken += sent.length;
        board.receive(Buffer.from(await exchange(player, sent, SLICE_MS, hz), "latin1"));
      }
    }
    const noticeOnBoard = () => Notice[cartOn(board).exports.notice()];
    async function pressOnBoard(button, ms) {
      board.buttons = button;
      await run(ms);
      board.buttons = 0;
      await run(SLICE_MS);
    }

    await player.click(/^Link/);
    await player.pass(2000);
    await player.click("Connect a serial port");
    await player.pass();
    await run(3600);
    expect([await player.phase(), noticeOnBoard()]).toEqual(["playing", "None"]);

    await player.keys("KeyA", "Space");
    await pressOnBoard(Input.Button5, 560);
    await run(600);
    const { cart } = await player.game();
    expect(silhouette(cart).join("")).toContain("#");
    expect(otherBoard(cart).join("")).toContain("#");
    expect(otherBoard(cart)).toEqual(silhouette(cartOn(board)));
    expect(otherBoard(cartOn(board))).toEqual(silhouette(cart));

    // A hidden tab gets no frames, for longer than the silence that means a lost link.
    await player.page.evaluate(() => dispatchEvent(new Event("blur")));
    await run(3400, 0);
    expect(noticeOnBoard()).toBe("TheyPaused");
    await player.pass();
    await player.click("Resume");
    await run(200);

    for (let drops = 0; drops < 40 && (await player.phase()) !== "over"; drops++) {
      await player.page.keyboard.press("Space");
      await run(SLICE_MS);
    }
    await run(400);
    expect(noticeOnBoard()).toBe("Won");
    expect(Notice[(await player.game()).cart.exports.notice()]).toBe("Lost");

    await player.click("Play again");
    await pressOnBoard(Input.Button4, SLICE_MS);
    await run(480);
    expect([await player.phase(), noticeOnBoard()]).toEqual(["playing", "None"]);

    await player.page.evaluate(() => window.far.fail("NetworkError"));
    await player.pass(3100);
    expect(await player.page.innerText("#link")).toMatch(/unplugged/);
    expect(Notice[(await player.game()).cart.exports.notice()]).toBe("Silence");
  },
);
