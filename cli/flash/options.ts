import { type Command, Option } from "commander";
import type { PictureFlags } from "../../boards/picture-flags.ts";
import { PICTURE_FLAG_NAMES, SYMPTOMS } from "../../probe/symptoms.ts";
import type { ImageChoice } from "../image.ts";
import { type FollowOptions, followOptions } from "../monitor/options.ts";
import { boardOption, cartsOption, chipOption, modesOption } from "../options.ts";
import { type Choice, CHOICES } from "./index.ts";

export interface FlashOptions extends ImageChoice, PictureFlags, FollowOptions {
  monitor?: boolean;
  board?: string;
  forget?: boolean;
  with?: Choice;
}

export function withFlashOptions(command: Command, typedIn?: string): Command {
  command
    .addOption(cartsOption(typedIn))
    .addOption(chipOption())
    .addOption(modesOption())
    .addOption(
      boardOption("the board and its panel; by default, that of the last flash").default(undefined),
    );
  command.addOption(new Option("--with <programmer>", "try this one only").choices(CHOICES));
  command.option("--monitor", "then follow the board, as rdc-tetris monitor does");
  for (const option of followOptions()) command.addOption(option.implies({ monitor: true }));
  command.option("--forget", "do not use the board and the picture flags of earlier flashes");
  for (const name of PICTURE_FLAG_NAMES) {
    const { name: symptom, looks } = SYMPTOMS[name];
    const help = "If the picture is wrong (remembered; undo one as in --no-upside-down):";
    command.addOption(new Option(flagOf(name), `${symptom}. ${looks}`).helpGroup(help));
    command.addOption(new Option(flagOf(name).replace("--", "--no-")).hideHelp());
  }
  return command;
}

/** Commander turns the flag back into this name. */
export function flagOf(name: keyof PictureFlags): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
