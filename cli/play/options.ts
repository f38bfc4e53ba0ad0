import { type Command, InvalidArgumentError } from "commander";
import { boardOption, cartOption, chipOption, modesOption } from "../options.ts";
import { DEFAULT_PORT, HIGHEST_PORT } from "./server.ts";

/** Gives a command the options of PlayOptions. */
export function withPlayOptions(command: Command, typedIn?: string): Command {
  return command
    .addOption(cartOption(typedIn))
    .addOption(modesOption())
    .addOption(chipOption())
    .addOption(
      boardOption("the board that the cart must fit, and that the page flashes").default(undefined),
    )
    .option("--port <number>", "the first port to try; 0 takes any", parsePort, DEFAULT_PORT)
    .option("--no-open", "print the address without opening a browser");
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`A port is a whole number from 0 to ${HIGHEST_PORT}.`);
}
