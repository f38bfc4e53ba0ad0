import { type Command, Option } from "commander";
import type { PictureFlags } from "../../boards/picture-flags.ts";
import { PICTURE_FLAG_NAMES, SYMPTOMS } from "../../probe/symptoms.ts";
import type { CartChoice } from "../carts.ts";
import { boardOption, cartOption, modesOption } from "../options.ts";
import { type Choice, CHOICES } from "./index.ts";

export interface FlashOptions extends CartChoice, PictureFlags {
  board: string;
  with?: Choice;
}

export function withFlashOptions(command: Command, typedIn?: string): Command {
  command.addOption(cartOption(typedIn)).addOption(modesOption()).addOption(boardOption());
  command.addOption(new Option("--with <programmer>", "try this one only").choices(CHOICES));
  for (const name of PICTURE_FLAG_NAMES) {
    // Commander turns the flag back into this name.
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    const { name: symptom, looks } = SYMPTOMS[name];
    command.addOption(
      new Option(flag, `${symptom}. ${looks}`).helpGroup("If the picture is wrong:"),
    );
  }
  return command;
}
