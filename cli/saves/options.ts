import { type Command, InvalidArgumentError, Option } from "commander";
import { lastBoardOption } from "../options.ts";

export interface SavesOptions {
  board?: string;
  out?: string;
  in?: string;
  /** Carts' ids. */
  forget?: number[];
}

function withId(text: string, ids: number[] = []): number[] {
  if (/^(0x)?[0-9a-f]{1,8}$/i.test(text)) return [...ids, parseInt(text, 16)];
  throw new InvalidArgumentError(
    'Give eight hexadecimal digits, as "rdc-tetris saves" lists them.',
  );
}

export function withSavesOptions(command: Command): Command {
  return command
    .addOption(new Option("--out <file>", "back them up to a file").conflicts(["in", "forget"]))
    .addOption(new Option("--in <file>", "restore them from such a file").conflicts("forget"))
    .addOption(new Option("--forget <id...>", "erase this cart's save").argParser(withId))
    .addOption(lastBoardOption());
}
