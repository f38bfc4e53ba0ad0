import {
  BLOCK_PLACE,
  bytesOf,
  CONTROL,
  type Fields,
  PROBE_LOG_KEY,
  RECORD,
} from "../link/probe-log.ts";
import { header, hex, lowerSnake } from "./c-text.ts";

const membersOf = (fields: Fields): string[] =>
  Object.entries(fields).map(([name, bytes]) => `  uint${8 * bytes}_t ${lowerSnake(name)};`);

export function probeLogHeader(): string {
  return header(
    "compiler/link/probe-log.ts",
    { PROBE_LOG_KEY: hex(PROBE_LOG_KEY), PROBE_RECORD_BYTES: bytesOf(RECORD) },
    "typedef struct {",
    ...membersOf(RECORD),
    "} ProbeRecord;",
    "typedef struct {",
    "  ProbeRecord next;",
    ...membersOf(CONTROL),
    "} ProbeLog;",
    "typedef struct {",
    ...membersOf(BLOCK_PLACE),
    "} ProbeBlock;",
  );
}
