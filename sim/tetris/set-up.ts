// A script's set-up lines, and the block that the cart makes of them.
import { BlockKind, COLUMNS, MAX_SCRIPTED_PIECES } from "./contract.ts";
import { MAX_STARTING_LEVEL, Mode, Piece, ROWS, Setting } from "./contract.ts";
import { MODE_TABLE, SETTING_TABLE, Unit } from "./contract.ts";
import type { Cart } from "./tetris-host.ts";
import { firstPageOf } from "./fumen-page.ts";
import { letterOf, MODES, nameOf, SETTINGS } from "./names.ts";
import type { SetUpLines, Start } from "../console/script/dialect.ts";
import { concerningLine, quote, ScriptError, type Words } from "../console/script/words.ts";

const lettered = (pieces: Piece[]): ReadonlyMap<string, Piece> =>
  new Map(pieces.map((piece) => [letterOf(piece).toLowerCase(), piece]));
const PIECES = lettered([Piece.I, Piece.O, Piece.T, Piece.S, Piece.Z, Piece.J, Piece.L]);
const CELLS = lettered([Piece.None, Piece.X, ...PIECES.values()]);
const SWITCH = new Map([
  ["on", 1],
  ["off", 0],
]);

export class SetUp implements SetUpLines {
  private mode = Mode.Classic;
  private seed = 1;
  private level = 1;
  private readonly pieces: Piece[] = [];
  private readonly rows: Piece[][] = [];
  private active?: [piece: Piece, rotation: number, x: number, y: number];
  private readonly settings = new Map<Setting, number>();
  /** Where each kind of line first stood. */
  private readonly lineOf = new Map<string, number>();

  /** What each keyword does with the rest of its line. */
  private readonly readers: ReadonlyMap<string, (words: Words) => void> = new Map(
    Object.entries<(words: Words) => void>({
      mode: (words) => (this.mode = words.oneOf("a mode", MODES)),
      seed: (words) => (this.seed = words.integer("a seed", 0, 0xffffffff)),
      level: (words) => (this.level = words.integer("a level", 1, MAX_STARTING_LEVEL)),
      pieces: (words) => this.readPieces(words),
      row: (words) => this.readRow(words),
      fumen: (words) => this.readFumen(words),
      active: (words) => this.readActive(words),
      setting: (words) => this.readSetting(words),
    }),
  );

  readonly keywords = [...this.readers.keys()];
  readonly besideState = [];

  constructor(private readonly cart: Cart) {}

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

  private readPieces(words: Words): void {
    do {
      if (this.pieces.push(words.oneOf("a piece", PIECES)) > MAX_SCRIPTED_PIECES) {
        words.fail(`a script can deal at most ${MAX_SCRIPTED_PIECES} pieces`);
      }
    } while (words.remain);
  }

  private readFumen(words: Words): void {
    let text = words.word("a fumen or a link");
    while (words.remain) text += words.word("more of it");
    const { rows } = concerningLine(words.line, "the fumen", () => firstPageOf(text));
    for (const row of rows) this.readRow(words, row);
  }

  private readRow(words: Words, text = words.word(`a row of ${COLUMNS} cells`)): void {
    const cells = [...text].map(
      (letter) =>
        CELLS.get(letter.toLowerCase()) ??
        words.fail(`a cell is ".", "X" or a piece's letter, but found ${quote(letter)}`),
    );
    if (cells.length !== COLUMNS) {
      words.fail(`a row has ${COLUMNS} cells, but ${quote(text)} has ${cells.length}`);
    }
    if (this.rows.push(cells) > ROWS) words.fail(`the board has only ${ROWS} rows`);
  }

  private readActive(words: Words): void {
    this.active = [
      words.oneOf("a piece", PIECES),
      words.integer("a rotation", 0, 3),
      words.integer("the box's x", -COLUMNS, COLUMNS),
      words.integer("the box's y", -ROWS, ROWS),
    ];
  }

  private readSetting(words: Words): void {
    const setting = words.oneOf("a setting", SETTINGS);
    if (this.settings.has(setting)) words.fail(`"${nameOf(SETTINGS, setting)}" is set twice`);
    const { unit, lowest, highest } = SETTING_TABLE.rows[setting];
    const value =
      unit === Unit.Switch
        ? words.oneOf("a position", SWITCH)
        : words.integer(unit === Unit.Ms ? "a time in ms" : "a number", lowest, highest);
    this.settings.set(setting, value);
  }

  /** The starting position in the cart's own format. */
  toStart(): Start {
    const { exports } = this.cart;
    if (this.lineOf.has("level") && !exports.hasLevels(this.mode)) {
      this.fail("level", `${Mode[this.mode]} has no levels, so it takes no "level" line`);
    }
    const { levels } = MODE_TABLE.rows[this.mode];
    if (this.level > levels) this.fail("level", `${Mode[this.mode]} has levels 1 to ${levels}`);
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

  private fail(keyword: string, cause: string): never {
    throw new ScriptError(this.lineOf.get(keyword)!, cause);
  }
}
