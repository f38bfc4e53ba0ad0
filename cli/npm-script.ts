// The flags of an npm script. PowerShell can drop the `--` before them, and npm then keeps them.
import { Command, type Option, type ParseOptions } from "commander";

/** The command behind `npm start` or `npm run NAME`. It refuses to run without a flag that was typed. */
export class NpmScript extends Command {
  constructor(private readonly typed: string) {
    super(`${typed} --`);
    this.showHelpAfterError(
      `Flags go after "--". Keep its quotes in PowerShell: ${typed} "--" --help`,
    );
  }

  override parse(argv?: readonly string[], options?: ParseOptions): this {
    const kept = this.options.filter(wasKeptByNpm).map(({ long }) => long);
    if (kept.length) {
      const example = `${this.typed} "--" ${kept.join(" ")}`;
      this.showHelpAfterError(
        `Type "--", with its quotes, before the first flag, as in: ${example}`,
      );
      this.error(`error: npm kept ${kept.join(" and ")} for itself, so nothing was done.`);
    }
    return super.parse(argv, options);
  }
}

/** npm puts a flag that it keeps in the environment: "true", its value after `=`, or "" for `--no-`. */
function wasKeptByNpm({ long = "", negate, argChoices }: Option): boolean {
  const value = process.env[`npm_config_${long.replace(/^--(no-)?/, "").replaceAll("-", "_")}`];
  if (value === undefined || negate !== ["", "false"].includes(value)) return false;
  // npm has settings of its own with some of these names, such as `only=prod`.
  return !argChoices || value === "true" || argChoices.includes(value);
}
