import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readCartFile } from "../../compiler/folder/cart-file.ts";

const folder = mkdtempSync(join(tmpdir(), "cart-file-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(contents, plugIns?, given?) {
  writeFileSync(join(folder, "cart.json"), contents);
  return readCartFile(folder, plugIns, given);
}

test("without the file, the name is the folder's, and the id is what it has always been", () => {
  expect(readCartFile(join(folder, "Snake"))).toMatchObject({ name: "Snake", id: 0x9f7d8d53 });
});

test("a declared id holds whatever the cart is called, and may be 0", () => {
  expect(read('{ "id": "FFFFfff0", "name": "陳" }')).toMatchObject({ id: 0xfffffff0, name: "陳" });
  expect(read('{ "id": "00000000" }').id).toBe(0);
  expect(read('{ "name": "Other" }').id).toBe(read("{}").id);
});

test("a plug-in's keys are known only to a cart that asks for it, and a caller's keys win", () => {
  const offered = { levels: { keys: ["worlds"] } };
  const asking = '{ "plugIns": ["levels"], "worlds": [1] }';
  expect(read(asking, offered).plugInKeys).toEqual({ worlds: [1] });
  expect(read(asking, offered, { worlds: [2] }).plugInKeys).toEqual({ worlds: [2] });
  expect(() => read('{ "worlds": [1] }', offered)).toThrow(/no key "worlds"/);
});

const FROM_WINDOWS = '\ufeff{\r\n  "stopMessage": "S\\n"\r\n}\r\n';

test.each([
  ["plain", '{ "stopMessage": "S\\n" }'],
  ["with a BOM and CRLF", FROM_WINDOWS],
  ["in UTF-16", Buffer.from(FROM_WINDOWS, "utf16le")],
])("a stop message as text, saved %s", (_, contents) => {
  expect(read(contents).stopMessage).toEqual({ bytes: [83, 10], isLine: true });
});

test("a list of bytes is no line, whatever it ends in", () => {
  expect(read('{ "stopMessage": [255, 0, 10] }').stopMessage).toEqual({
    bytes: [255, 0, 10],
    isLine: false,
  });
});

test.each([
  ['{ "stopmessage": "S" }', /no key "stopmessage".*"stopMessage"/],
  ['{ "id": 12345678 }', /"id" must be eight hex digits/],
  ['{ "id": "1234" }', /"id" must be eight hex digits/],
  ['{ "name": " " }', /"name" must be one line/],
  ['{ "name": "a\\nb" }', /"name" must be one line/],
  ['{ "noAssert": "yes" }', /true or false/],
  ['{ "optimise": "fast" }', /"speed", "balance" or "size"/],
  ['{ "plugIns": ["./mine.js"] }', /"plugIns" must be a list out of/],
  ['{ "toString": 1 }', /no key "toString"/],
  ['{ "stopMessage": 0 }', /"stopMessage" must be text/],
  ['{ "stopMessage": null }', /"stopMessage" must be text/],
  ['{ "stopMessage": "" }', /1 to 64 bytes, not 0/],
  [`{ "stopMessage": "${"S".repeat(65)}" }`, /1 to 64 bytes, not 65/],
  ['{ "stopMessage": "é" }', /"é", which is not ASCII/],
  ['{ "stopMessage": [1, 256] }', /holds 256/],
  ['{ "stopMessage": [1.5] }', /holds 1.5/],
  ['{ "stopMessage": ["0xAA"] }', /holds "0xAA"/],
  ['"S"', /in braces/],
  ['{ "stopMessage": "S", }', /JSON/],
])("%s is refused", (contents, cause) => {
  expect(() => read(contents)).toThrow(cause);
  expect(() => read(contents)).toThrow(/^cart\.json: /);
});
