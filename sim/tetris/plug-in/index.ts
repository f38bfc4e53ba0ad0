// What Tetris adds to the compiler: it checks the files in declared/ as data, and makes tables of them.
import type { Generated, PlugIn, PlugInCart } from "../../../compiler/folder/plug-in.ts";
import { refuse } from "../../../compiler/problems.ts";
import type { Declarations } from "../declarations.ts";
import { addButtonPlaces, addModes, addPieces, addSettings, codeOf, roomOf } from "./generate.ts";
import { checkModes } from "./modes.ts";
import { checkPieces } from "./pieces.ts";
import { DeclarationReader, type DeclaredFile, Group } from "./read.ts";
import { groupIn, membersOf } from "./rows.ts";
import { checkSettings } from "./settings.ts";
import { sizeAdviceFor } from "./size-advice.ts";
import { TableCode } from "./table-code.ts";
import { checkTextsInCode } from "./texts-in-code.ts";

export const TETRIS_PLUG_IN: PlugIn = { keys: ["modes"], generate };

async function generate({ folder, shownAs, art, keys }: PlugInCart): Promise<Generated> {
  // Not before a cart is compiled, since it takes long to load.
  const syntax = await import("assemblyscript");
  const reader = new DeclarationReader(syntax, folder, shownAs);
  checkBoardSize(reader.read("contract.ts"));
  const paths = ["pieces", "modes", "settings", "words"].map((name) => `declared/${name}.ts`);
  const [pieceFile, modeFile, settingFile, wordFile] = paths.map((path) => reader.read(path));

  const palette = [...art.palette];
  const pieces = checkPieces(pieceFile, palette);
  const modes = checkModes(modeFile, pieces, keys.modes);
  const built = modes.filter(({ declared }) => declared.isBuilt);
  const settings = checkSettings(settingFile, built);

  const code = new TableCode([...built, ...settings].map(({ row }) => row));
  addModes(code, modes, membersOf(modeFile, "Keeps"));
  addSettings(code, settings);
  addPieces(code, pieces);
  addButtonPlaces(code);
  const files = Object.fromEntries(paths.map((path) => [path, codeOf(reader.read(path), code)]));
  files["declared/tables.ts"] = `${code}`;
  checkTextsInCode(syntax, folder, shownAs, (name) => {
    return roomOf(groupIn(wordFile, name).room ?? new Group(), wordFile.path);
  });

  const Rule = membersOf(modeFile, "Rule");
  const declarations: Declarations = {
    title: `${groupIn(wordFile, "HUD").fields.get("title")?.value}`,
    modes: modes.map(({ declared }) => declared),
    settings: settings.map(({ declared }) => declared),
    pieces: pieces.map(({ letter, rotations, isStandard }) => {
      return { letter, cellCount: rotations[0]?.length ?? 0, isStandard };
    }),
    countsFinesse: built.some(({ declared }) => declared.flags & (Rule.Panels | Rule.Coach)),
  };
  const sizeAdvice = sizeAdviceFor(shownAs, built, Rule);
  return { files, art: { ...art, palette }, declarations, sizeAdvice };
}

function checkBoardSize({ names }: DeclaredFile): void {
  for (const [name, size] of Object.entries({ COLUMNS: 10, ROWS: 20 })) {
    const { value, place } = names.get(name) ?? { value: size, place: "" };
    if (value !== size)
      refuse(place, `${name} must stay ${size}: the screen and saves are made for it.`);
  }
}
