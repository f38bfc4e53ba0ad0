import { emptyGame, putPiece, setRows } from "../../../tests/support/assembly/position";
import { BLOCK_BYTES, BlockKind, BUTTON_COUNT } from "../../console/contract";
import { Mode, Piece, Setting } from "../contract";
import { board, placeOf } from "../engine/board";
import { Ending, Game, game } from "../engine/game";
import { dealer } from "../engine/lifecycle";
import { queue } from "../engine/queue";
import { RECORD_COUNT, records } from "../engine/records";
import { buttonOfJob, settings } from "../settings";
import { beginReading, beginWriting, BLOCK, endWriting, everyFieldWasInRange } from "./block";
import { field, flag, upTo, word } from "./block";
import { Loaded, readBlock, writeBlock } from "./format";

describe("the block", () => {
  it("gives back fields of every width at every bit position", () => {
    for (let reading = 0; reading < 2; reading++) {
      if (reading) expect(beginReading()).toBeTruthy();
      else beginWriting();
      for (let bits = 1; bits <= 25; bits++) {
        const highest = (1 << bits) - 1;
        expect(upTo(reading ? 0 : highest, highest)).toBe(highest);
        expect(field(reading ? 0 : -1, -1, 1)).toBe(-1);
        expect(word(reading ? 0 : -bits)).toBe(-bits);
        expect(flag(!reading)).toBeTruthy();
      }
      if (!reading) endWriting();
    }
    expect(everyFieldWasInRange()).toBeTruthy();
  });

  it("notes a value beyond its field's range", () => {
    beginWriting();
    upTo(7, 7);
    endWriting();
    beginReading();
    expect(field(0, 10, 16)).toBe(10);
    expect(everyFieldWasInRange()).toBeFalsy();
  });

  it("begins with RDC and version 1", () => {
    endWriting();
    expect(String.UTF8.decodeUnsafe(BLOCK, 4)).toBe("RDC\x01");
  });
});

/** A game in which no saved field is zero, but for those that exclude a piece in play. */
function busyGame(): void {
  emptyGame(Mode.Ultra, 20);
  setRows(["IOTSZJLX.."]);
  putPiece(Piece.L, 3, 8, 17);
  game.paused = game.turnedLast = game.lastClearWasDifficult = true;
  game.playedMs = 119_999;
  game.score = 9_999_999;
  game.lines = 321;
  game.sinceFallMs = 999;
  game.groundedMs = 499;
  game.lockRestarts = 15;
  game.airLifts = 14;
  game.heldPiece = Piece.L;
  game.swaps = 1;
  game.combo = 17;
}

function savedFields(): string {
  const bytes = new Uint8Array(offsetof<Game>("level"));
  memory.copy(bytes.dataStart, changetype<usize>(game), bytes.length);
  return `${bytes.join()} ${dealer.nextSeed} ${queue[0]} ${queue[1]}`;
}

function reload(kind: BlockKind): Loaded {
  writeBlock(kind);
  emptyGame(Mode.Classic);
  records.clear(0, RECORD_COUNT);
  return readBlock();
}

describe("format 1", () => {
  beforeEach(busyGame);

  it("keeps every field of a game with a piece in play", () => {
    const before = savedFields();
    expect(reload(BlockKind.Snapshot)).toBe(Loaded.Snapshot);
    expect(savedFields()).toBe(before);
    for (let x = 0; x < 8; x++) expect(board[placeOf(x, 19)]).toBe(Piece.I + x);
    expect(game.level).toBe(52);
  });

  it("keeps every field of a flash, and the hidden rows", () => {
    game.piece = Piece.None;
    game.flashMs = 150;
    game.turnOnEntry = -1;
    game.holdOnEntry = true;
    board[placeOf(9, -2)] = Piece.Z;
    const before = savedFields();
    expect(reload(BlockKind.Stored)).toBe(Loaded.StoredGame);
    expect(savedFields()).toBe(before);
    expect(board[placeOf(9, -2)]).toBe(Piece.Z);
  });

  it("keeps the settings, the button map and the records", () => {
    const values = [333, 17, 500, 0, 1, 1, 1];
    for (let index = 0; index < values.length; index++) settings[index] = values[index];
    for (let job = 0; job < BUTTON_COUNT; job++) buttonOfJob[job] = 7 - job;
    for (let index = 0; index < RECORD_COUNT; index++) records[index] = 9_999_999 - index;
    reload(BlockKind.Stored);
    for (let index = 0; index < values.length; index++) expect(settings[index]).toBe(values[index]);
    for (let job = 0; job < BUTTON_COUNT; job++) expect(buttonOfJob[job]).toBe(7 - job);
    for (let index = 0; index < RECORD_COUNT; index++) {
      expect(records[index]).toBe(9_999_999 - index);
    }
  });

  it("keeps only the mode and level of a finished game", () => {
    game.piece = Piece.None;
    game.ending = Ending.Lost;
    expect(reload(BlockKind.Stored)).toBe(Loaded.Preferences);
    expect(game.mode).toBe(Mode.Ultra);
    expect(game.startingLevel).toBe(20);
  });

  it("drops a game whose piece overlaps a cell, and keeps the settings", () => {
    settings[Setting.Stats] = 1;
    board[placeOf(9, 18)] = Piece.X;
    expect(reload(BlockKind.Stored)).toBe(Loaded.Preferences);
    expect(settings[Setting.Stats]).toBe(1);
  });

  it("refuses a button map that leaves a job without a button", () => {
    buttonOfJob[3] = 4;
    expect(reload(BlockKind.Stored)).toBe(Loaded.Nothing);
  });

  it("refuses a block with any one bit changed", () => {
    writeBlock(BlockKind.Stored);
    for (let bit = 0; bit < BLOCK_BYTES * 8; bit++) {
      const address = BLOCK + (bit >> 3);
      const byte: i32 = load<u8>(address);
      store<u8>(address, byte ^ (1 << (bit & 7)));
      if (readBlock() != Loaded.Nothing) throw new Error(`bit ${bit} went unnoticed`);
      store<u8>(address, byte);
    }
    expect(readBlock()).toBe(Loaded.StoredGame);
  });
});
