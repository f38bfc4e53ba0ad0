import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BOARDS, DEFAULT_BOARD } from "../../boards/index.ts";
import { firmwareFiles } from "../../tools/firmware/files.ts";
import { generatedFiles } from "../../tools/firmware/headers.ts";
import { buildProbeImage } from "./probe.ts";

test("the link fails for an image beyond 30 KB", () => {
  expect(generatedFiles(DEFAULT_BOARD)["memory.ld"]).toMatch(/CODE .* 0x8000000, LENGTH = 30720\n/);
  // The panel's set-up is a table in flash, so a long one makes the image as large as wanted.
  const setUp = Array(90).fill(Array(255).fill(1));
  const board = { ...DEFAULT_BOARD, panel: { ...DEFAULT_BOARD.panel, setUp } };
  expect(() => buildProbeImage(board)).toThrow(/region .CODE. overflowed by \d{1,4} bytes/);
});

test("a pin that the drivers cannot reach is refused by name", () => {
  const board = { ...DEFAULT_BOARD, leds: ["PC13", "PB8"] };
  expect(() => generatedFiles(board)).toThrow(/not PC13/);
});

test.each(BOARDS)(
  "the hex file of $name holds its bin file, and wasm3's notice lies beside them",
  (board) => {
    const { folder, bin, hex } = firmwareFiles(board);
    const records = readFileSync(hex, "utf8").trim().split(/\r?\n/);
    expect(records[0], "the addresses begin at 0x08000000").toBe(":020000040800F2");
    const data = records
      .filter((record) => record.slice(7, 9) === "00")
      .map((record) => record.slice(9, -2));
    expect(Buffer.from(data.join(""), "hex").equals(readFileSync(bin))).toBe(true);
    const notice = readdirSync(folder).find((name) => name.startsWith("LICENSE"));
    expect(readFileSync(join(folder, notice), "utf8")).toMatch(/Permission is hereby granted/);
  },
);
