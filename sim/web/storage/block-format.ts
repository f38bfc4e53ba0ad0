import { fromBase64, toBase64 } from "../base64.ts";
import type { Format } from "./stored-value.ts";

/** A cart's block, in Base64. */
export function blockFormat(
  name: string,
  description: string,
  isGood: (block: Uint8Array) => boolean,
): Format<Uint8Array> {
  return {
    name,
    description,
    encode: toBase64,
    decode(data) {
      const block = fromBase64(String(data));
      return isGood(block) ? block : undefined;
    },
  };
}
