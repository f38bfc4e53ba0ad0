// The files that the compiler reads in place of those in declared/. tables.d.ts there describes them.
import { Colour, Font } from "../../../assembly/console/contract.ts";
import { BUTTON_PLACES } from "../../../boards/index.ts";
import { refuse } from "../../../compiler/problems.ts";
import { wholeNumber } from "./declaration.ts";
import type { CheckedMode } from "./modes.ts";
import { type Cell, type CheckedPiece, extentOf } from "./pieces.ts";
import { type DeclaredFile, Group } from "./read.ts";
import type { Row } from "./rows.ts";
import { type CheckedSetting, MAX_SHORT_VALUE } from "./settings.ts";
import type { TableCode } from "./table-code.ts";
import { filling, type Room, textOf } from "./text.ts";

/** The step from a row of the board to the next, as in core/board.ts. */
const ROW = 16;

const bitsOf = (members: boolean[]): number =>
  members.reduce((bits, isIn, number) => bits | (+isIn << number), 0);

export function addModes(
  code: TableCode,
  modes: CheckedMode[],
  Keeps: Record<string, number>,
): void {
  const all = modes.map(({ declared }) => declared);
  const built = all.filter(({ isBuilt }) => isBuilt);
  const recorded = bitsOf(all.map(({ isBuilt, keeps }) => isBuilt && keeps !== Keeps.Nothing));
  const BUILT_MODES = bitsOf(all.map(({ isBuilt }) => isBuilt));
  code.addTable(
    "Mode",
    modes.map(({ declared, row }) => (declared.isBuilt ? row : undefined)),
  );
  code.addConstants({
    BUILT_MODES,
    // The page of records has to show some mode.
    MODES_WITH_RECORDS: recorded || BUILT_MODES,
    FIRST_MODE: all.indexOf(built[0]),
    BUILT_RULES: built.reduce((rules, { flags }) => rules | flags, 0),
    COMMON_RULES: built.reduce((rules, { flags }) => rules & flags, -1),
    HAS_LEVELS: built.some(({ levels }) => levels > 1),
    HAS_WINS: built.some(({ keeps }) => keeps === Keeps.Wins),
    HAS_TIMES: built.some(({ keeps }) => keeps === Keeps.Times),
    HAS_HIDDEN_ROWS: modes.some(({ declared, row }) => declared.isBuilt && row.hiddenRows),
    HAS_LONG_GOALS: built.some(({ goalRows }) => goalRows >= 96),
  });
}

export function addSettings(code: TableCode, settings: CheckedSetting[]): void {
  const all = settings.map(({ declared }) => declared);
  const built = [...all.keys()].filter((setting) => all[setting].isBuilt);
  code.addTable(
    "Setting",
    settings.map(({ declared, row }) => (declared.isBuilt ? row : undefined)),
  );
  code.addLookUp("builtSetting", built);
  code.addConstants({
    BUILT_SETTINGS: bitsOf(all.map(({ isBuilt }) => isBuilt)),
    BUILT_SETTING_COUNT: built.length,
    HAS_LONG_VALUES: built.some((setting) => all[setting].highest > MAX_SHORT_VALUE),
  });
  const stores = all.map(({ isBuilt, usual }, setting) =>
    isBuilt ? "" : `store<i32>(settings, ${usual}, ${4 * setting});`,
  );
  code.add(
    `@inline export function putLeftOutDefaults(settings: usize): void { ${stores.join("")} }`,
  );
}

export function addPieces(code: TableCode, pieces: CheckedPiece[]): void {
  const cellsPerPiece = Math.max(4, ...pieces.map(({ rotations }) => rotations[0]?.length ?? 0));
  // What is no piece gets an O's shape, which keeps the columns constant and does no harm.
  const square: Cell[] = [
    [1, 0],
    [2, 0],
    [1, 1],
    [2, 1],
  ];
  const white = { letter: "", colour: Colour.White, rotations: [], isStandard: true };
  const rowOf = ({ colour, rotations: [cells = square], isStandard }: CheckedPiece): Row => {
    const { left, top, width, height } = extentOf(cells);
    const [middleX, middleY] = [2 * left + width, 2 * top + height];
    const previewRows = Math.max(2, height, Math.ceil(width / 2));
    return { colour, cellCount: cells.length, isStandard, middleX, middleY, previewRows };
  };
  const rows = [...pieces, white].map(rowOf);
  code.addTable("Piece", rows);

  const last = pieces.findLastIndex(({ rotations }) => rotations.length > 0);
  const offsets = pieces.slice(1, last + 1).flatMap(({ rotations }) =>
    [0, 1, 2, 3].flatMap((rotation) => {
      const cells = rotations[rotation] ?? square;
      return Array.from({ length: cellsPerPiece }, (_, index) => cells[index] ?? cells.at(-1));
    }),
  );
  code.add(`export const SHAPES = memory.data<u8>([${offsets.map(([x, y]) => y * ROW + x)}]);`);
  code.addConstants({
    CELLS_PER_PIECE: cellsPerPiece,
    HAS_LARGE_PIECES: rows.some(({ previewRows }) => previewRows !== 2),
    LAST_PIECE: last,
    WHITE_CELL: pieces.length,
  });
}

/** The two pads stand side by side, with an empty column between them. */
export function addButtonPlaces(code: TableCode): void {
  const columns = BUTTON_PLACES.map(({ side, column }) => (side === "left" ? column : 4 + column));
  const rows = BUTTON_PLACES.map(({ row }) => row);
  code.addLookUp("buttonColumn", columns);
  code.addLookUp("buttonRow", rows);
}

/** The file's exported numbers, enums and words, without the declarations. */
export function codeOf({ names, exported }: DeclaredFile, code: TableCode): string {
  const lines = exported.map((name) => {
    const { value, place } = names.get(name)!;
    if (typeof value === "boolean") return `export const ${name} = ${value};`;
    if (typeof value === "number")
      return `export const ${name} = ${wholeNumber(name, { value, place })};`;
    if (!(value instanceof Group)) return "";
    if (value.room)
      return `export namespace ${name} { ${wordsOf(value, roomOf(value.room, place), code)} }`;
    const members = [...value.fields].map(
      ([member, given]) => `${member} = ${wholeNumber(member, given)}`,
    );
    return `export enum ${name} { ${members} }`;
  });
  const data = new Set(lines.join().match(/\bDATA_\d+/g));
  return [`import { ${[...data]} } from "./tables";`, ...lines].join("\n");
}

export function roomOf({ fields }: Group, place: string): Room {
  const [font, letters, lines] = ["font", "letters", "lines"].map((field) => fields.get(field));
  if (!font || !letters) refuse(place, "words need a font and the number of letters that fit.");
  return {
    font: wholeNumber("font", font, Font.Large, Font.Small),
    letters: wholeNumber("letters", letters, 1, font.value === Font.Large ? 15 : 30),
    lines: lines && wholeNumber("lines", lines, 1, 20),
  };
}

function wordsOf({ fields }: Group, room: Room, code: TableCode): string {
  const constants = [...fields].map(([name, given]) => {
    const address = code.addressOf(filling(room, textOf(name, given, room)));
    return `@lazy export const ${name}: u16 = ${address};`;
  });
  return constants.join("\n");
}
