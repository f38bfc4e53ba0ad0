import { stripVTControlCharacters } from "node:util";
import { ADVICE } from "../../probe/advice.ts";
import { type Cause, CAUSES } from "../../probe/failure.ts";

export interface Failure {
  programmer: string;
  cause: Cause;
  output: string;
  /** Its whole path, if it is not on the PATH. */
  foundAt?: string;
}

/** What came of trying one programmer: a remark on its success, or its failure. */
export type Outcome = { programmer: string; remark?: string } | Failure;

const QUOTED_LINES = 6;

/**
 * The advice for whichever programmer got furthest. Each one's own last
 * lines follow, since the advice is a guess from them.
 */
export function explain(failures: readonly Failure[]): string {
  const sorted = failures.toSorted((a, b) => CAUSES.indexOf(b.cause) - CAUSES.indexOf(a.cause));
  const [furthest, next] = new Set(sorted.map(({ cause }) => cause));
  // A programmer that could not run tells nothing of the probe, so the next one's word counts too.
  const causes = furthest === "broken-install" && next ? [furthest, next] : [furthest];
  const advice = causes.map((cause) => ADVICE[cause]);
  return [...advice, ...sorted.map(quote)].map((lines) => lines.join("\n")).join("\n\n");
}

function quote({ programmer, output, foundAt }: Failure): string[] {
  const lines = stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "");
  const heading = `${programmer}${foundAt ? ` (${foundAt})` : ""} said:`;
  return [heading, ...lines.slice(-QUOTED_LINES).map((line) => `  ${line}`)];
}
