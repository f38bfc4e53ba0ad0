// What a robot hears when its remote stops. Times are modelled.
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { ROOT } from "../../compiler/paths.ts";
import { savePagesWith } from "../../sim/board/journal.ts";
import { CartHost } from "../../sim/console/host.ts";
import { cartWith, write } from "../carts/support.ts";
import { Address, boardWithImage, numberedBlock, Press, probeBoard, probeCart } from "./probe.ts";
import { setDrawing, writeCart } from "./probe.ts";
import { booted, resetCausesOf, tap } from "./support.ts";
import { sampleOf } from "../support/sweep.ts";

const DRIVE = "0,100,0,0,16\n";
const STOP = "0,0,0,0,0\n";
const LIMIT_MS = 100;

const { Button1: TRAP, Button2: HANG, Button3: HANG_IN_DRAW, Button4: DAWDLE } = Input;
const { Button5: FLOOD, Button6: HALF_A_LINE } = Input;

const SOURCE = `import { fill, Report, send } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";
let clock = 0;
let held = 0;
export function step(inputs: i32): i32 {
  const pressed = inputs & ~held;
  held = inputs;
  if (pressed & ${HALF_A_LINE}) send("1");
  if (held & ${FLOOD}) while (send(${JSON.stringify(DRIVE)}));
  else if (++clock % 20 == 0 && !(held & ${HALF_A_LINE})) send(${JSON.stringify(DRIVE)});
  if (held & ${TRAP}) {
    send("9,");
    throw new Error("broken");
  }
  while (held & ${HANG}) clock++;
  if (pressed & ${DAWDLE}) for (let times = 0; times < 1800; times++) fill(0, 0, 128, 1, times & 7);
  return held & ${HANG_IN_DRAW} ? Report.Redraw : 0;
}
export function draw(): void {
  while (held & ${HANG_IN_DRAW}) fill(0, 0, 128, 160, 1);
}
`;

const UDF = [0x00, 0xde];
const onlyDrivingThen = (end) => new RegExp(`^(${DRIVE})+${end}$`);

describe("a cart with a stop message", () => {
  let cart;
  beforeAll(async () => {
    write("driver/cart.json", JSON.stringify({ stopMessage: STOP }));
    cart = await prepareCart(cartWith("driver", SOURCE));
  });

  function driving(buttons = 0, source = cart.compiled, description = DEFAULT_BOARD) {
    const board = booted(boardWithImage(buildImage(source, description)));
    board.run(30);
    board.buttons = buttons;
    board.run(60);
    return board;
  }

  function heardAfter(board, buttons) {
    board.buttons = buttons;
    board.run(LIMIT_MS);
    return board.uart;
  }

  describe.each([
    ["a trap", TRAP],
    ["a hang in a step", HANG],
    ["a hang in a draw", HANG_IN_DRAW],
  ])("after %s", (_, failure) => {
    test.each(sampleOf(CONTROLLERS.toReversed()))(
      "has it sent within 100 ms, once, on $name",
      (description) => {
        const board = driving(0, cart.compiled, description);
        const heard = heardAfter(board, failure);
        expect(heard).toMatch(onlyDrivingThen(STOP));
        board.run(200);
        expect(board.uart).toBe(heard);
      },
    );

    test("on a flooded wire has whole lines sent first, and is still in time", () => {
      expect(heardAfter(driving(FLOOD), FLOOD | failure)).toMatch(onlyDrivingThen(STOP));
    });

    test("has a half-sent line ended first", () => {
      const heard = heardAfter(driving(HALF_A_LINE), HALF_A_LINE | failure);
      expect(heard).toMatch(onlyDrivingThen(`1\n${STOP}`));
    });
  });

  test("of bytes has exactly those sent, even the longest on a flooded wire", () => {
    const stopMessage = { bytes: [...Array(63).fill(0xaa), 10], isLine: false };
    const board = driving(FLOOD, { ...cart.compiled, stopMessage });
    expect(heardAfter(board, FLOOD | HANG)).toMatch(onlyDrivingThen("\xaa{63}\n"));
  });

  test("drives on after a stall that ends, and has it sent again at the next", () => {
    const board = driving();
    for (let stalls = 0; stalls < 2; stalls++) tap(board, DAWDLE, 500);
    expect(board.uart).toMatch(new RegExp(`^(${DRIVE})+(${STOP}(${DRIVE})+){2}`));
    expect(resetCausesOf(board)).toEqual(["power"]);
  });

  test("sends only whole steps' bytes in the simulator too", () => {
    const host = new CartHost(new WebAssembly.Module(cart.guarded()));
    let sent = "";
    host.onTransmit = (byte) => (sent += String.fromCharCode(byte));
    host.start(null);
    for (let step = 0; step < 40; step++) {
      host.step(FLOOD);
      expect(sent).toMatch(onlyDrivingThen(""));
    }
  });
});

test.each(CONTROLLERS)("neither a full redraw nor an erase is a stall on $name", (description) => {
  const cart = probeCart("", {
    exports: "step draw start block blockBytes save",
    stopMessage: { bytes: [83], isLine: false },
  });
  const savePages = savePagesWith(...[1, 2, 3, 4].map((number) => numberedBlock(number, 480)));
  const board = booted(probeBoard({ cart, savePages }, description));
  setDrawing(board, [
    ["fill", 0, 0, 128, 160, 1],
    ["fill", 0, 0, 128, 160, 2],
  ]);
  writeCart(board, Address.Block, numberedBlock(5, 480));
  tap(board, Press.Redraw, 1);
  board.run(250);
  tap(board, Press.Save, 2);
  board.run(200);
  expect([board.flashErases, board.uart]).toEqual([1, ""]);
  tap(board, Press.Hang, 80);
  expect(board.uart).toBe("S");
});

test("the example remote stops its robot after a CPU fault at full stick", async () => {
  const remote = await prepareCart(join(ROOT, "examples/remote"));
  const board = booted(boardWithImage(remote.imageFor(DEFAULT_BOARD), { handleFaults: true }));
  board.run(100);
  board.sticks = [0, 100, 0, 0];
  board.run(50);
  board.write("cart_step", UDF);
  board.run(LIMIT_MS);
  expect(board.uart).toMatch(/\n0,100,0,0,0\n0,0,0,0,0\n$/);
});
