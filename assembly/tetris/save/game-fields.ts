// The fields of Game that are saved. Their order and widths are permanent: add new ones at the end.
import { Table } from "../declared/table";
import { Game, game } from "../engine/game";
import { bits } from "./block";

class FieldDeclaration {
  at: number = 0;
  bits: number = 0;
}
export const FIELD_TABLE = new Table(new FieldDeclaration());

export enum Field {
  IsSnapshot = FIELD_TABLE.add({ at: offsetof<Game>("isSnapshot"), bits: 1 }),
  InSelfTest = FIELD_TABLE.add({ at: offsetof<Game>("inSelfTest"), bits: 1 }),
  Mode = FIELD_TABLE.add({ at: offsetof<Game>("mode"), bits: 5 }),
  StartingLevel = FIELD_TABLE.add({ at: offsetof<Game>("startingLevel"), bits: 5 }),
  Paused = FIELD_TABLE.add({ at: offsetof<Game>("paused"), bits: 1 }),
  Waiting = FIELD_TABLE.add({ at: offsetof<Game>("waiting"), bits: 1 }),
  Ending = FIELD_TABLE.add({ at: offsetof<Game>("ending"), bits: 2 }),
  PlayedMs = FIELD_TABLE.add({ at: offsetof<Game>("playedMs"), bits: 30 }),
  Score = FIELD_TABLE.add({ at: offsetof<Game>("score"), bits: 24 }),
  Lines = FIELD_TABLE.add({ at: offsetof<Game>("lines"), bits: 17 }),
  Piece = FIELD_TABLE.add({ at: offsetof<Game>("piece"), bits: 3 }),
  Rotation = FIELD_TABLE.add({ at: offsetof<Game>("rotation"), bits: 2 }),
  Place = FIELD_TABLE.add({ at: offsetof<Game>("place"), bits: 9 }),
  SinceFallMs = FIELD_TABLE.add({ at: offsetof<Game>("sinceFallMs"), bits: 10 }),
  GroundedMs = FIELD_TABLE.add({ at: offsetof<Game>("groundedMs"), bits: 9 }),
  LockRestarts = FIELD_TABLE.add({ at: offsetof<Game>("lockRestarts"), bits: 4 }),
  AirLifts = FIELD_TABLE.add({ at: offsetof<Game>("airLifts"), bits: 4 }),
  LowestRow = FIELD_TABLE.add({ at: offsetof<Game>("lowestRow"), bits: 5 }),
  TurnedLast = FIELD_TABLE.add({ at: offsetof<Game>("turnedLast"), bits: 1 }),
  HeldPiece = FIELD_TABLE.add({ at: offsetof<Game>("heldPiece"), bits: 3 }),
  Swaps = FIELD_TABLE.add({ at: offsetof<Game>("swaps"), bits: 3 }),
  FlashMs = FIELD_TABLE.add({ at: offsetof<Game>("flashMs"), bits: 8 }),
  TurnOnEntry = FIELD_TABLE.add({ at: offsetof<Game>("turnOnEntry"), bits: 2 }),
  HoldOnEntry = FIELD_TABLE.add({ at: offsetof<Game>("holdOnEntry"), bits: 1 }),
  Combo = FIELD_TABLE.add({ at: offsetof<Game>("combo"), bits: 8 }),
  BackToBack = FIELD_TABLE.add({ at: offsetof<Game>("lastClearWasDifficult"), bits: 1 }),
  Random = FIELD_TABLE.add({ at: offsetof<Game>("random"), bits: 32 }),
  Bag = FIELD_TABLE.add({ at: offsetof<Game>("bag"), bits: 8 }),
  NextSeed = FIELD_TABLE.add({ at: offsetof<Game>("nextSeed"), bits: 32 }),
  Pieces = FIELD_TABLE.add({ at: offsetof<Game>("pieces"), bits: 17 }),
  Finesse = FIELD_TABLE.add({ at: offsetof<Game>("finesse"), bits: 15 }),
  Unranked = FIELD_TABLE.add({ at: offsetof<Game>("unranked"), bits: 1 }),
  CountdownMs = FIELD_TABLE.add({ at: offsetof<Game>("countdownMs"), bits: 12 }),
  // The rest are in Section.LaterGame.
  Presses = FIELD_TABLE.add({ at: offsetof<Game>("presses"), bits: 8 }),
  SoftDropped = FIELD_TABLE.add({ at: offsetof<Game>("softDropped"), bits: 1 }),
  SteeredDirectly = FIELD_TABLE.add({ at: offsetof<Game>("steeredDirectly"), bits: 1 }),
  GuardedUntilMs = FIELD_TABLE.add({ at: offsetof<Game>("guardedUntilMs"), bits: 30 }),
  GarbageCleared = FIELD_TABLE.add({ at: offsetof<Game>("garbageCleared"), bits: 10 }),
  GarbageDue = FIELD_TABLE.add({ at: offsetof<Game>("garbageDue"), bits: 5 }),
  GarbageHole = FIELD_TABLE.add({ at: offsetof<Game>("garbageHole"), bits: 4 }),
  GarbageRandom = FIELD_TABLE.add({ at: offsetof<Game>("garbageRandom"), bits: 32 }),
  MenuIsDue = FIELD_TABLE.add({ at: offsetof<Game>("menuIsDue"), bits: 1 }),
  MenuAsks = FIELD_TABLE.add({ at: offsetof<Game>("menuAsks"), bits: 1 }),
}

@unmanaged
class FieldRow {
  at: u8;
  bits: u8;
}
const ROW_BYTES = <i32>offsetof<FieldRow>();
export const FIRST_FIELDS = rowsOf<FieldRow>(FIELD_TABLE);
export const FIRST_FIELD_COUNT = Field.Presses;
export const LATER_FIELDS = FIRST_FIELDS + FIRST_FIELD_COUNT * ROW_BYTES;
export const LATER_FIELD_COUNT = FIELD_TABLE.count - FIRST_FIELD_COUNT;

if (offsetof<Game>() > 256) ERROR("Game has outgrown FieldRow.at");

/** Reads or writes the fields of a list of FieldRows. */
export function gameFields(list: usize, count: i32): void {
  const end = list + count * ROW_BYTES;
  for (let row = list; row < end; row += ROW_BYTES) {
    const address = changetype<usize>(game) + changetype<FieldRow>(row).at;
    store<i32>(address, bits(load<i32>(address), changetype<FieldRow>(row).bits));
  }
}
