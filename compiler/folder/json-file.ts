import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { refuse } from "../problems.ts";

/** The keys and values of a file in a cart's folder; none if it is not there. */
export function jsonIn(folder: string, file: string): Record<string, unknown> {
  if (!existsSync(join(folder, file))) return {};
  let parsed;
  try {
    parsed = JSON.parse(legacyHookDecode(readFileSync(join(folder, file))));
  } catch (error) {
    refuse(file, (error as Error).message);
  }
  if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) return parsed;
  return refuse(file, 'it must hold keys and values in braces, like { "key": "value" }');
}
