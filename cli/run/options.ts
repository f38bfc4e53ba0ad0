// The options with which `run` and `test` choose a cart and a host.
import { type Command, Option } from "commander";
import type { Board } from "../../boards/board.ts";
import { type ChipName, withChip } from "../../boards/chips.ts";
import { findBoard } from "../../boards/index.ts";
import type { CartChoice } from "../carts.ts";
import { boardOption, cartOption, chipOption, modesOption } from "../options.ts";

export interface HostOptions extends CartChoice {
  on: "sim" | "board";
  board: Board;
}

export type Typed<Options> = Omit<Options, "board"> & { board: string; chip: ChipName };

export function withHostOptions(command: Command): Command {
  return command
    .addOption(cartOption())
    .addOption(modesOption())
    .addOption(
      new Option("--on <host>", "the simulator, or the firmware on the virtual board")
        .choices(["sim", "board"])
        .default("sim"),
    )
    .addOption(boardOption().implies({ on: "board" }))
    .addOption(chipOption());
}

export function withBoard<Options>(
  typed: Typed<Options>,
): Omit<Options, "board"> & { board: Board } {
  return { ...typed, board: withChip(findBoard(typed.board), typed.chip) };
}
