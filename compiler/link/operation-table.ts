import type { Linker } from "./linker.ts";

/** Appends the table that a cart's opcodes index, and gives its address. It holds distances from itself. */
export function appendOperationTable(
  linker: Linker,
  name: string,
  opcodes: readonly string[],
): number {
  const table = Buffer.alloc(2 * opcodes.length);
  opcodes.forEach((operation, opcode) =>
    table.writeInt16LE(linker.addressOf(operation) - linker.flashEnd, 2 * opcode),
  );
  return linker.append(name, table);
}
