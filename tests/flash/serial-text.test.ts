import { expect, test } from "vitest";
import { bytesAsText, textAsBytes } from "../../sim/web/serial/text.ts";

test("typed text becomes UTF-8, with escapes for any byte", () => {
  expect([...textAsBytes("é\\x00\\xFf\\r\\n\\\\n")]).toEqual([0xc3, 0xa9, 0, 255, 13, 10, 92, 110]);
  expect(Buffer.from(textAsBytes("C:\\x1 \\q\\")).toString()).toBe("C:\\x1 \\q\\");
});

test("every byte can be seen", () => {
  expect(bytesAsText(Buffer.from("ok\r\n\0\x7f\xff\r", "latin1"))).toBe("ok\n\\x00\\x7f\\xff\\x0d");
});
