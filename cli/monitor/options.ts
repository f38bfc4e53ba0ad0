import { type Command, Option } from "commander";
import type { ImageChoice } from "../image.ts";
import { cartsOption, chipOption, lastBoardOption, modesOption } from "../options.ts";

/** What `monitor` and `flash --monitor` both take. */
export interface FollowOptions {
  watch?: string[];
  out?: string;
}

export interface MonitorOptions extends FollowOptions, ImageChoice {
  board?: string;
}

export function followOptions(): Option[] {
  const watch = new Option(
    "--watch <name>",
    "show a top-level variable as it changes; repeat it for several",
  ).argParser((name, earlier: string[] = []) => [...earlier, name]);
  return [watch, new Option("--out <file>", "write a capture, which run replays")];
}

export function withMonitorOptions(command: Command): Command {
  const options = [cartsOption(), chipOption(), modesOption(), lastBoardOption()];
  for (const option of [...options, ...followOptions()]) command.addOption(option);
  return command;
}
