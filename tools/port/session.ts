/** Runs the executor on the build machine, through firmware/wasm3/host/runner.c. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../exec.ts";
import { GENERATED, parameterNames, prototype } from "./emit/header.ts";
import type { Sources } from "./emit/index.ts";
import type { Program } from "./program.ts";
import { PORT_SOURCE } from "./wasm3-source.ts";

/**
 * One thing that a host does. A call prints its last result and a digest of every result and every
 * import call so far, or else its trap; `memory` takes all of memory into the digest and prints it.
 */
export type Action =
  | { kind: "instantiate" }
  | { kind: "write"; address: number; bytes: Uint8Array }
  | { kind: "call"; name: string; args: number[]; times: number }
  | { kind: "memory" };

export interface Played {
  lines: string[];
  /** How many times the instruction at each address ran. */
  counts: Map<number, number>;
}

function glueInC({ imports, exports }: Program): string {
  const definitions = imports.map((signature) => {
    const absorbs = [signature.index, ...parameterNames(signature)].map(
      (value) => `absorb(${value});`,
    );
    const result = signature.returnsValue ? " return (int32_t)digest;" : "";
    return `${prototype(signature)} { ${absorbs.join(" ")}${result} }`;
  });
  const cases = exports.map((signature, number) => {
    const call = `cart_${signature.name}(${parameterNames(signature).map((_, i) => `arguments[${i}]`)})`;
    return `  case ${number}: return ${signature.returnsValue ? call : `${call}, 0`};`;
  });
  return `${GENERATED}
${definitions.join("\n")}

static int32_t call_export(int32_t number, const int32_t *arguments) {
  switch (number) {
${cases.join("\n")}
  default: exit(2);
  }
}
`;
}

function actionAsText(action: Action, exports: string[]): string {
  switch (action.kind) {
    case "instantiate":
      return "i";
    case "write":
      return `w ${action.address} ${action.bytes.length} ${action.bytes.join(" ")}`;
    case "call": {
      const args = action.args.map((value) => value | 0);
      return `c ${exports.indexOf(action.name)} ${action.times} ${args.length} ${args.join(" ")}`;
    }
    case "memory":
      return "m";
  }
}

/** Compiles the port, which lies in `folder`, and returns a way to play sessions on it. */
export function buildRunner(
  { program, sources, includeDirs, cflags }: Sources & { program: Program },
  folder: string,
  flags: string[],
): (session: Action[]) => Played {
  const [runner, input] = [join(folder, "runner"), join(folder, "session.txt")];
  writeFileSync(join(folder, "runner_glue.h"), glueInC(program));
  const includes = includeDirs.map((dir) => `-I${dir}`);
  run("cc", [
    ...flags,
    ...cflags,
    ...includes,
    ...sources,
    join(PORT_SOURCE, "host", "runner.c"),
    "-o",
    runner,
  ]);

  const exports = program.exports.map(({ name }) => name);
  return (session) => {
    writeFileSync(input, session.map((action) => actionAsText(action, exports)).join("\n"));
    const played: Played = { lines: [], counts: new Map() };
    for (const line of run(runner, [input]).split("\n").slice(0, -1)) {
      const [word, address, count] = line.split(" ");
      if (word === "ran") played.counts.set(Number(address), Number(count));
      else played.lines.push(line);
    }
    return played;
  };
}
