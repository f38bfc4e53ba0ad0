import { Command, InvalidArgumentError, Option } from "commander";
import { findBoard } from "../boards/index.ts";
import manifest from "../package.json" with { type: "json" };
import { type ImageChoice, writeImageFile } from "./image.ts";
import { flashCarts } from "./flash/command.ts";
import { type FlashOptions, withFlashOptions } from "./flash/options.ts";
import { withRemembered } from "./flash/remembered.ts";
import { main } from "./errors.ts";
import { monitorBoard } from "./monitor/index.ts";
import { withMonitorOptions } from "./monitor/options.ts";
import { newCart, TEMPLATES } from "./new.ts";
import { boardOption, cartsOption, chipOption, modesOption } from "./options.ts";
import { type RunOptions, runScript } from "./run/index.ts";
import { type Typed, withBoard, withHostOptions } from "./run/options.ts";
import { testCart, type TestOptions } from "./test/index.ts";
import { manageSaves } from "./saves/index.ts";
import { withSavesOptions } from "./saves/options.ts";
import { playLive } from "./play/live.ts";
import { withPlayOptions } from "./play/options.ts";
import { play, type PlayOptions } from "./play/index.ts";

function parseGameNumber(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number, from 1.");
}

const program = new Command("rdc-tetris")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("See rdc-tetris --help.");

withPlayOptions(program.command("play", { isDefault: true }))
  .description("play in the browser (the default)")
  .allowExcessArguments()
  .action((options: PlayOptions, command: Command) => {
    // As the default command, this one also receives any mistyped command.
    if (command.args.length) program.error(`error: unknown command '${command.args[0]}'`);
    return options.cart || options.modes ? playLive(options) : play(options);
  });

withHostOptions(program.command("run"))
  .description("play a script, or a capture of the board's UART, and print how it ends")
  .argument("<script>", "the file to play")
  .option("--game <number>", "which game of a capture (default: the last)", parseGameNumber)
  .option("--json", "print the result as one JSON object")
  .option("--png <file>", "save the last picture")
  .option("--sent", "also print each thing that the cart sent, with its time")
  .action((file: string, typed: Typed<RunOptions>) => runScript(file, withBoard(typed)));

withHostOptions(program.command("test"))
  .description("run a cart's *.test.txt scripts, and check their expect lines")
  .argument("[scripts...]", "only these files")
  .option("--record", "save the screen in the files that `expect picture` names")
  .action((files: string[], typed: Typed<TestOptions>) => testCart(files, withBoard(typed)));

withFlashOptions(program.command("flash"))
  .description("write the firmware to a controller through an ST-Link")
  .action(async (typed: FlashOptions) => flashCarts(await withRemembered(typed)));

withMonitorOptions(program.command("monitor"))
  .description("restart a controller, and print its console.log and traps through an ST-Link")
  .action(monitorBoard);

withSavesOptions(program.command("saves"))
  .description("list, back up, restore or erase the board's saves, through an ST-Link")
  .action(manageSaves);

program
  .command("image")
  .description("write a firmware image, and print its flash and RAM use")
  .addOption(cartsOption())
  .addOption(chipOption())
  .addOption(modesOption())
  .addOption(boardOption())
  .requiredOption("--out <file>", "a .bin, a .hex or an .elf")
  .action(async ({ out, board, ...choice }: ImageChoice & { out: string; board: string }) =>
    console.log(await writeImageFile(out, findBoard(board), choice)),
  );

program
  .command("new")
  .description("make a cart of your own, as a copy to change")
  .argument("<dir>", "the folder to make it in")
  .addOption(
    new Option("--from <cart>", "what to copy").choices(Object.keys(TEMPLATES)).default("starter"),
  )
  .action(async (dir: string, { from }: { from: string }) => console.log(await newCart(dir, from)));

await main(() => program.parseAsync());
