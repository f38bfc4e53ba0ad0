// An image holds what its carts use.
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { compileCart } from "../../compiler/index.ts";
import { catalogueFor } from "../../compiler/link/catalogue.ts";
import { chipCartOf } from "../../compiler/link/chip-cart.ts";
import { consoleFolder } from "../../compiler/link/files.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { ROOT } from "../../compiler/paths.ts";
import { PROBE_CART, probeCart } from "./probe.ts";

const namesIn = ({ elf }) => new Symbols(elf).all.map(({ name }) => name);
const plain = buildImage(PROBE_CART, DEFAULT_BOARD);

test("Snake takes at most 15 KB, with its own operations and imports alone", async () => {
  const snake = await compileCart(join(ROOT, "examples/snake"));
  const image = buildImage(snake, DEFAULT_BOARD);
  expect(image.bin.length).toBeLessThanOrEqual(15_360);
  const operations = namesIn(image).filter((name) => name.startsWith("op_"));
  expect(new Set(operations)).toEqual(new Set(chipCartOf(snake).packed.opcodes));
  expect(namesIn(image)).toContain("import_glyph");
  expect(namesIn(image)).not.toContain("import_bitmap");
});

test.each([
  ["sticks", () => probeCart("sticks")],
  ["receive", () => probeCart("receive")],
  ["stop message", () => ({ ...PROBE_CART, stopMessage: { bytes: [0], isLine: false } })],
])("only a cart that uses it gets the piece %s", (piece, cart) => {
  const partsOf = ({ parts }) => parts.map(({ name }) => name);
  expect(partsOf(plain)).not.toContain(piece);
  expect(partsOf(buildImage(cart(), DEFAULT_BOARD))).toContain(piece);
});

test("one cart has no launcher, and the parts add up to the image", () => {
  expect(namesIn(plain).filter((name) => /launcher|cart_names|chip_check/.test(name))).toEqual([]);
  const total = (key) => plain.parts.reduce((sum, part) => sum + part[key], 0);
  expect([total("flashBytes"), total("ramBytes")]).toEqual([
    plain.bin.length,
    plain.staticRamBytes,
  ]);
  const { core } = catalogueFor(DEFAULT_BOARD, consoleFolder(DEFAULT_BOARD));
  const coreEnd = core.symbols.find(({ name }) => name === "core_flash_end").address;
  const padding = plain.parts[0].flashBytes - (coreEnd - DEFAULT_BOARD.memory.flashStart);
  expect(padding).toBeGreaterThanOrEqual(0);
  expect(padding).toBeLessThan(64);
});
