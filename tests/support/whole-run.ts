// A process of tests is ended without warning, and its browser cannot tidy up. So all that a run
// puts in the temporary folder goes into one folder, which is removed at the end.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setUp({ vitest, name }) {
  // Each project calls this too.
  if (name !== vitest.getRootProject().name) return;
  const folder = mkdtempSync(join(tmpdir(), "rdc-"));
  process.env.TMPDIR = process.env.TEMP = folder;
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
