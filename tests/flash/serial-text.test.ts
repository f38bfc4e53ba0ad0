import { expect, test } from "vitest";
import { textAsBytes, TextOfBytes } from "../../sim/web/serial/text.ts";

test("typed text becomes UTF-8, with escapes for any byte", () => {
  expect([...textAsBytes("é\\x00\\xFf\\r\\n\\\\n")]).toEqual([0xc3, 0xa9, 0, 255, 13, 10, 92, 110]);
  expect(Buffer.from(textAsBytes("C:\\x1 \\q\\")).toString()).toBe("C:\\x1 \\q\\");
});

test("every byte can be seen, and a CR LF is one line end, wherever the bytes come apart", () => {
  const bytes = Buffer.from("ok\r\n\0\x7f\xff\r\r\n\rend", "latin1");
  for (let first = 0; first <= bytes.length; first++) {
    for (let second = first; second <= bytes.length; second++) {
      const text = new TextOfBytes();
      const pieces = [
        bytes.subarray(0, first),
        bytes.subarray(first, second),
        bytes.subarray(second),
      ];
      expect(pieces.map((piece) => text.add(piece)).join("")).toBe(
        "ok\n\\x00\\x7f\\xff\\x0d\n\\x0dend",
      );
    }
  }
});
