/** A number's digits, with spaces in front up to `width`. */
export function digits(value: i32, width: i32 = 0): string {
  // One allocation, and far less code than `toString` and `padStart`.
  let length = value < 0 ? 2 : 1;
  for (let rest = value / 10; rest; rest /= 10) length++;
  length = max(length, width);
  const text = __new(length << 1, idof<string>());
  let at = text + (length << 1);
  let rest = <u32>abs(value);
  do store<u16>((at -= 2), /* 0 */ 0x30 + (rest % 10));
  while ((rest /= 10));
  if (value < 0) store<u16>((at -= 2), /* - */ 0x2d);
  while (at > text) store<u16>((at -= 2), /* space */ 0x20);
  return changetype<string>(text);
}
