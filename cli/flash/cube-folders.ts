import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const INSTALLED = "STMicroelectronics/STM32Cube/STM32CubeProgrammer";

/** Where ST's installer and its VS Code extension put STM32_Programmer_CLI, on any system. */
export function cubeFolders(): string[] {
  const home = homedir();
  const dataFolders = [
    process.env.LOCALAPPDATA ?? join(home, "AppData/Local"),
    join(home, "Library/Application Support"),
    join(home, ".local/share"),
  ];
  return [
    join(home, INSTALLED, "bin"),
    `/Applications/${INSTALLED}/STM32CubeProgrammer.app/Contents/MacOs/bin`,
    `/Applications/${INSTALLED}/STM32CubeProgrammer.app/Contents/Resources/bin`,
    `C:/Program Files/${INSTALLED}/bin`,
    ...dataFolders.flatMap(extensionFolders),
  ].filter(existsSync);
}

/** The extension keeps a folder for each version. The newest comes first. */
function extensionFolders(dataFolder: string): string[] {
  const bundles = join(dataFolder, "stm32cube/bundles/programmer");
  if (!existsSync(bundles)) return [];
  return readdirSync(bundles)
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((version) => join(bundles, version, "bin"));
}
