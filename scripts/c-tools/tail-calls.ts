import { UserError } from "../../compiler/user-error.ts";
import { run } from "./run-program.ts";

/** The functions through which control passes from one operation to the next. */
const CHAINED = /^(op_\w+|shared_dispatch|take_branch|call|pass_\w+|stage)(\.\S+)?$/;
const CONDITION = "(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?";
const RETURN = new RegExp(`^(bx${CONDITION}\\s+lr|(pop|ldm)\\S*\\s.*pc}|ldr\\S*\\s+pc, \\[sp)`);
const INDIRECT_CALL = new RegExp(`^blx${CONDITION}\\s`);
const DIRECT_CALL = new RegExp(`^bl${CONDITION}\\s.*<([^>+]+)>`);
/** Until it is linked, a call seems to go to its own function. The next line names its target. */
const UNLINKED_CALL = /<.*>\n.*R_ARM_THM_CALL\s+(?:\.text\.)?(\S+)/g;

/**
 * Fails unless every operation in an Arm ELF file goes on to the next by a jump. A call in its
 * place would take a little of the C stack for every operation run, until none was left.
 */
export function checkTailCalls(elf: string): void {
  const listing = run("arm-none-eabi-objdump", [
    "--disassemble",
    "--reloc",
    "--no-show-raw-insn",
    elf,
  ]);
  const functions = listing
    .replace(UNLINKED_CALL, "<$1>")
    .split(/^[0-9a-f]+ </m)
    .map((text) => ({ name: text.slice(0, text.indexOf(">")), text }))
    .filter(({ name }) => CHAINED.test(name) && name !== "op_Exit");
  if (!functions.some(({ name }) => name.startsWith("op_"))) {
    throw new UserError(`${elf} has none of wasm3's operations among its symbols.`);
  }
  for (const { name, text } of functions) {
    const instructions = text.split("\n").map((line) => line.replace(/^\s*[0-9a-f]+:\s*/, ""));
    const fault = instructions.find(
      (line) =>
        RETURN.test(line) ||
        INDIRECT_CALL.test(line) ||
        CHAINED.test(DIRECT_CALL.exec(line)?.[1] ?? ""),
    );
    if (fault)
      throw new UserError(
        `${name} does not end in a tail call: it has "${fault.replace(/\s+/g, " ")}".`,
      );
  }
}
