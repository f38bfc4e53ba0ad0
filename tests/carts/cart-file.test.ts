import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readCartFile } from "../../compiler/folder/cart-file.ts";

const folder = mkdtempSync(join(tmpdir(), "cart-file-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(contents) {
  writeFileSync(join(folder, "cart.json"), contents);
  return readCartFile(folder);
}

test("a folder without the file, or with no keys in it, declares nothing", () => {
  expect([readCartFile(join(folder, "elsewhere")), read("{}")]).toEqual([{}, {}]);
});

const FROM_WINDOWS = '\ufeff{\r\n  "stopMessage": "S\\n"\r\n}\r\n';

test.each([
  ["plain", '{ "stopMessage": "S\\n" }'],
  ["with a BOM and CRLF", FROM_WINDOWS],
  ["in UTF-16", Buffer.from(FROM_WINDOWS, "utf16le")],
])("a stop message as text, saved %s", (_, contents) => {
  expect(read(contents)).toEqual({ stopMessage: { bytes: [83, 10], isLine: true } });
});

test("a list of bytes is no line, whatever it ends in", () => {
  expect(read('{ "stopMessage": [255, 0, 10] }').stopMessage).toEqual({
    bytes: [255, 0, 10],
    isLine: false,
  });
});

test.each([
  ['{ "stopmessage": "S" }', /no key "stopmessage".*"stopMessage"/],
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
