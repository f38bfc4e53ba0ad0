// A script's set-up lines, and the block that the cart makes of them.
import { BlockKind } from "../../assembly/console/contract.ts";
import {
  COLUMNS,
  MAX_SCRIPTED_NEW_PIECES,
  MAX_SCRIPTED_PIECES,
  ROWS,
} from "../../assembly/tetris/contract.ts";
import type { Mode, Piece, Setting } from "./contract.ts";
import type { Declarations } from "./declarations.ts";
import type { Cart } from "./tetris-host.ts";
import { firstPageOf } from "./fumen-page.ts";
import { piecesOfQuiz } from "./fumen-quiz.ts";
import { nameOf, numbersByName } from "./names.ts";
import { RELEASED_PIECES } from "./released.ts";
import type { SetUpLines, Start } from "../console/script/dialect.ts";
import { concerningLine, quote, ScriptError, Words } from "../console/script/words.ts";

const SWITCH = new Map([
  ["on", 1],
  ["off", 0],
]);

export function mostScriptedPieces({ pieces }: Declarations): number {
  return pieces.length > RELEASED_PIECES.length ? MAX_SCRIPTED_NEW_PIECES : MAX_SCRIPTED_PIECES;
}

export class SetUp implements SetUpLines {
  private readonly declared: Declarations;
  /** By small letter: what a cell of a row can be, and of those the pieces. */
  private readonly cells: ReadonlyMap<string, Piece>;
  private readonly shapes: ReadonlyMap<string, Piece>;

  private mode: Mode;
  private seed = 1;
  private level = 1;
  private readonly pieces: Piece[] = [];
  private readonly rows: Piece[][] = [];
  private fumenComment = "";
  private active?: [piece: Piece, rotation: number, x: number, y: number];
  private readonly settings = new Map<Setting, number>();
  /** Where each kind of line first stood. */
  private readonly lineOf = new Map<string, number>();

  /** What each keyword does with the rest of its line. */
  private readonly readers: ReadonlyMap<string, (words: Words) => void> = new Map(
    Object.entries<(words: Words) => void>({
      mode: (words) => this.readMode(words),
      seed: (words) => (this.seed = words.integer("a seed", 0, 0xffffffff)),
      level: (words) =>
        (this.level = words.integer(
          "a level",
          1,
          Math.max(...this.declared.modes.map(({ levels }) => levels)),
        )),
      pieces: (words) => this.readPieces(words),
      row: (words) => this.readRow(words),
      fumen: (words) => this.readFumen(words),
      active: (words) => this.readActive(words),
      setting: (words) => this.readSetting(words),
    }),
  );

  readonly keywords = [...this.readers.keys()];
  readonly besideState = [];

  constructor(private readonly cart: Cart) {
    const { modes, pieces } = (this.declared = cart.declared);
    this.mode = modes.findIndex(({ isBuilt }) => isBuilt);
    this.cells = new Map(pieces.map(({ letter }, piece) => [letter.toLowerCase(), piece]));
    this.shapes = new Map([...this.cells].filter(([, piece]) => pieces[piece].cellCount));
  }

  read(keyword: string, words: Words): void {
    const first = this.lineOf.get(keyword);
    if (first === undefined) this.lineOf.set(keyword, words.line);
    else if (["mode", "seed", "level", "fumen", "active"].includes(keyword)) {
      words.fail(`"${keyword}" was already given on line ${first}`);
    }
    if (this.lineOf.has("fumen") && this.lineOf.has("row")) {
      words.fail(`"fumen" gives the whole board, so it takes no "row" lines`);
    }
    this.readers.get(keyword)!(words);
  }

  private readMode(words: Words): void {
    const names = numbersByName(this.declared.modes);
    this.mode = words.oneOf("a mode", names);
    if (this.declared.modes[this.mode].isBuilt) return;
    const name = nameOf(names, this.mode);
    words.fail(`this build leaves out ${name}. Add it to --modes, or to "modes" in cart.json`);
  }

  private readPieces(words: Words): void {
    const most = mostScriptedPieces(this.declared);
    do {
      if (this.pieces.push(words.oneOf("a piece", this.shapes)) > most) {
        words.fail(`a script can deal at most ${most} pieces`);
      }
    } while (words.remain);
  }

  private readFumen(words: Words): void {
    let text = words.word("a fumen or a link");
    while (words.remain) text += ` ${words.word("more of it")}`;
    const { rows, comment } = concerningLine(words.line, "the fumen", () => firstPageOf(text));
    for (const row of rows) this.readRow(words, row);
    this.fumenComment = comment;
  }

  private dealQuiz(line: number): void {
    const letters = concerningLine(line, "the fumen", () => piecesOfQuiz(this.fumenComment));
    if (letters.length) this.readPieces(new Words(line, letters));
  }

  private readRow(words: Words, text = words.word(`a row of ${COLUMNS} cells`)): void {
    const cells = [...text].map(
      (letter) =>
        this.cells.get(letter.toLowerCase()) ??
        words.fail(`a cell is ".", "X" or a piece's letter, but found ${quote(letter)}`),
    );
    if (cells.length !== COLUMNS) {
      words.fail(`a row has ${COLUMNS} cells, but ${quote(text)} has ${cells.length}`);
    }
    if (this.rows.push(cells) > ROWS) words.fail(`the board has only ${ROWS} rows`);
  }

  private readActive(words: Words): void {
    this.active = [
      words.oneOf("a piece", this.shapes),
      words.integer("a rotation", 0, 3),
      words.integer("the box's x", -COLUMNS, COLUMNS),
      words.integer("the box's y", -ROWS, ROWS),
    ];
  }

  private readSetting(words: Words): void {
    const names = numbersByName(this.declared.settings);
    const setting = words.oneOf("a setting", names);
    if (this.settings.has(setting)) words.fail(`"${nameOf(names, setting)}" is set twice`);
    const { unit, lowest, highest } = this.declared.settings[setting];
    const value =
      unit === "Switch"
        ? words.oneOf("a position", SWITCH)
        : words.integer(unit === "Ms" ? "a time in ms" : "a number", lowest, highest);
    this.settings.set(setting, value);
  }

  /** The starting position in the cart's own format. */
  toStart(): Start {
    const { exports } = this.cart;
    const fumenLine = this.lineOf.get("fumen");
    if (fumenLine && !this.pieces.length) this.dealQuiz(fumenLine);
    const { name, levels, needsStandardPieces } = this.declared.modes[this.mode];
    if (this.lineOf.has("level") && levels === 1) {
      this.fail("level", `${name} has no levels, so it takes no "level" line`);
    }
    if (this.level > levels) this.fail("level", `${name} has levels 1 to ${levels}`);
    if (needsStandardPieces) {
      this.refuseNewShapes("pieces", this.pieces);
      this.refuseNewShapes("active", this.active?.slice(0, 1) ?? []);
    }
    this.cart.start(null);
    for (const [setting, value] of this.settings) exports.setSetting(setting, value);
    exports.setUpGame(this.mode, this.level, this.seed);
    this.pieces.forEach((piece, index) => exports.setUpPiece(index, piece));
    this.rows.forEach((cells, index) =>
      cells.forEach((piece, x) => exports.setUpCell(x, ROWS - this.rows.length + index, piece)),
    );
    if (!this.active) exports.setUpByDealing();
    else if (!exports.setUpActive(...this.active)) {
      this.fail("active", "the active piece overlaps a filled cell or lies outside the board");
    }
    return { block: this.cart.save(BlockKind.Snapshot) };
  }

  private refuseNewShapes(keyword: string, pieces: Piece[]): void {
    const { modes, pieces: declared } = this.declared;
    const odd = pieces.map((piece) => declared[piece]).find(({ isStandard }) => !isStandard);
    if (odd)
      this.fail(keyword, `${modes[this.mode].name} takes only the usual shapes, not ${odd.letter}`);
  }

  private fail(keyword: string, cause: string): never {
    throw new ScriptError(this.lineOf.get(keyword)!, cause);
  }
}
