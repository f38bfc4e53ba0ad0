/**
 * GCC leaves a link for a trap or a branch by jumping over a jump, which costs the usual path three
 * cycles. This makes each such exit one conditional jump, so that a link runs straight into the next.
 */
import { NEXT_LINK } from "../../compiler/link/chains.ts";

const CONDITIONS = [
  "eq",
  "ne",
  "cs",
  "cc",
  "mi",
  "pl",
  "vs",
  "vc",
  "hi",
  "ls",
  "ge",
  "lt",
  "gt",
  "le",
];
const JUMP_IF = `\\tb(${CONDITIONS.join("|")})\\t`;
const LINK_BODY = /(?<=^op_\w+__link:\n)[^]*?(?=^\t\.size)/gm;

const opposite = (condition: string): string => CONDITIONS[CONDITIONS.indexOf(condition) ^ 1];

function straightened(body: string): string {
  body = body.replace(
    /\tcb(n?)z\t(\w+), /g,
    (_, not, value) => `\tcmp\t${value}, #0\n\tb${not ? "ne" : "eq"}\t`,
  );
  // A jump to an exit becomes that exit.
  for (const [, label, exit] of body.matchAll(/^(\.L\d+):\n\tb\t(\w+)$/gm)) {
    body = body.replaceAll(`\t${label}\n`, `\t${exit}\n`).replace(`${label}:\n`, "");
  }
  return (
    body
      .replace(/(?<=^\tb\t\S+\n)(\tb\t\w+\n)+/gm, "")
      .replace(
        new RegExp(`${JUMP_IF}(\\.L\\d+)\\n\\tb\\t(\\w+)\\n(?=\\2:)`, "g"),
        (_, condition, __, exit) => `\tb${opposite(condition)}\t${exit}\n`,
      )
      .replace(
        new RegExp(`${JUMP_IF}${NEXT_LINK}\\n\\tb\\t(\\w+)\\n`, "g"),
        (_, condition, exit) => `\tb${opposite(condition)}\t${exit}\n\tb\t${NEXT_LINK}\n`,
      )
      // A chain may be too long for a short jump to leave it.
      .replace(/\tb\t(?=\w)/g, "\tb.w\t")
  );
}

export const straightenLinks = (assembly: string): string =>
  assembly.replace(LINK_BODY, straightened);
