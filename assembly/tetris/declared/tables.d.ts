// What the compiler makes of the declarations in this folder, for the modes that are built.
// A field with the same value in every row becomes a constant, so code that it rules out is dropped.
import { Mode, ModeDeclaration } from "./modes";
import { Piece } from "./pieces";
import { Setting, SettingDeclaration } from "./settings";

export declare class List {
  /** Counts from 1, and the last entry holds from there on. */
  entry(position: i32): i32;
}

/**
 * A declaration as the game reads it: a text is a Text to `print`, and a list is a List. But `pieces`
 * is a number with a bit for each Piece.
 */
type Row<Declaration> = {
  readonly [Field in keyof Declaration]: Field extends "pieces"
    ? i32
    : Declaration[Field] extends unknown[]
      ? List
      : i32;
};

export declare const ModeRow: new () => ModeRow;
export type ModeRow = Row<ModeDeclaration> & { name: i32 };
export declare const MODE_ROW_BYTES: i32;
export declare function modeRow(mode: Mode): ModeRow;

/** Each has a bit for each Mode. */
export declare const BUILT_MODES: i32, MODES_WITH_RECORDS: i32;
/** The mode that a new controller begins in. */
export declare const FIRST_MODE: Mode;
/** The Rule flags of any built mode, and those of every one. */
export declare const BUILT_RULES: i32, COMMON_RULES: i32;
/** Whether any built mode has starting levels to choose from, or a goal that may end in three digits. */
export declare const HAS_LEVELS: bool, HAS_LONG_GOALS: bool;
/** Whether any keeps wins, keeps times, or has hidden rows. */
export declare const HAS_WINS: bool, HAS_TIMES: bool, HAS_HIDDEN_ROWS: bool;

export type SettingRow = Row<SettingDeclaration>;
export declare function settingRow(setting: Setting): SettingRow;
/** A bit for each Setting that a built mode uses. */
export declare const BUILT_SETTINGS: i32;
export declare const BUILT_SETTING_COUNT: i32;
/** Counts the built ones from 0. */
export declare function builtSetting(index: i32): Setting;
/** Gives each setting that is declared but not built its default, in an array of words. */
export declare function putLeftOutDefaults(settings: usize): void;
/** Whether a built setting can be over 999. */
export declare const HAS_LONG_VALUES: bool;

export interface PieceRow {
  colour: i32;
  cellCount: i32;
  /** It is one of the usual seven, with its usual shape. */
  isStandard: bool;
  /** The middle of its picture within its box, in half cells. */
  middleX: i32;
  middleY: i32;
  /** How many rows high a preview must be, which is twice as wide. At least 2. */
  previewRows: i32;
}
export declare function pieceRow(piece: Piece): PieceRow;
export declare const LAST_PIECE: Piece;
/** Whether any needs a preview of over two rows. */
export declare const HAS_LARGE_PIECES: bool;
/** The row after the last piece's, for a cell that is shown white. */
export declare const WHITE_CELL: i32;
/** 4 or 5. A piece with fewer has its last cell twice. */
export declare const CELLS_PER_PIECE: i32;
/** For each piece from I on and each of its rotations, its cells as bytes: 16 times y, plus x. */
export declare const SHAPES: usize;

/** Where a button, counted from 0, lies on the controller: in 7 columns and 3 rows. From boards/. */
export declare function buttonColumn(button: i32): i32;
export declare function buttonRow(button: i32): i32;
