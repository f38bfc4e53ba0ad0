// Checks declared/modes.ts, and chooses the modes to build.
import { Font } from "../../../assembly/console/contract.ts";
import { MAX_MODES, ROWS } from "../../../assembly/tetris/contract.ts";
import { refuse } from "../../../compiler/problems.ts";
import { UserError } from "../../../compiler/user-error.ts";
import { scriptNameOf } from "../../console/names.ts";
import type { DeclaredMode } from "../declarations.ts";
import { RELEASED_MODES } from "../released.ts";
import { type Declaration, type Given, wholeNumber } from "./declaration.ts";
import type { CheckedPiece } from "./pieces.ts";
import type { DeclaredFile } from "./read.ts";
import { addedFields, declarationsOf, groupIn, HELP_ROOM, membersOf, type Row } from "./rows.ts";
import { textOf } from "./text.ts";

const NEVER = -1;
const HOUR_MS = 3_600_000;
const MAX_POINTS = 9_999_999;
/** Times the highest level that can be reached, this still fits in 32 bits. */
const MAX_POINTS_WITH_LEVELS = 100_000;
const OPPONENT_LEVELS = 10;
const NAME_ROOM = { font: Font.Large, letters: 8 };
const MARGIN_ROOM = { font: Font.Small, letters: 6, lines: 2 };

export interface CheckedMode {
  declared: DeclaredMode;
  row: Row;
}

/** `wanted` is the key `modes`. */
export function checkModes(
  file: DeclaredFile,
  pieces: CheckedPiece[],
  wanted: unknown,
): CheckedMode[] {
  checkRules(file);
  const modes = declarationsOf(file, "Mode", RELEASED_MODES, MAX_MODES);
  const checked = modes.map((mode) => checkMode(mode, file, pieces));
  const built = chosenOf(
    modes.map(({ name }) => scriptNameOf(name)),
    wanted,
  );
  checked.forEach(({ declared }, mode) => (declared.isBuilt = built.includes(mode)));
  const starved = built.find((mode) => !checked[mode].row.pieces);
  if (starved !== undefined) {
    const { name, place } = modes[starved];
    refuse(
      place,
      `${name} needs a piece of the usual shapes. Leave it out with "modes" in cart.json.`,
    );
  }
  return checked;
}

function checkRules(file: DeclaredFile): void {
  let taken = 0;
  for (const [name, { value, place }] of groupIn(file, "Rule").fields) {
    const bit = value as number;
    if (bit <= 0 || bit & (bit - 1) || bit & taken) {
      const free = 32 - Math.clz32(taken);
      refuse(
        place,
        free > 30
          ? "there is room for 31 rules."
          : `a rule needs a bit of its own: write ${name} = 1 << ${free},`,
      );
    }
    taken |= bit;
  }
}

function chosenOf(names: string[], wanted: unknown = names): number[] {
  const isList = Array.isArray(wanted) && wanted.every((name) => typeof name === "string");
  if (!isList || !wanted.length) {
    throw new UserError('"modes" must be a list of at least one name, like ["classic"].');
  }
  const plain = (name: string): string => name.replace(/[-\s]/g, "").toLowerCase();
  return wanted.map((name: string) => {
    const mode = names.map(plain).indexOf(plain(name));
    if (mode >= 0) return mode;
    throw new UserError(`"modes" names "${name}", but the modes are ${names.join(", ")}.`);
  });
}

function checkMode(mode: Declaration, file: DeclaredFile, pieces: CheckedPiece[]): CheckedMode {
  const [Rule, Keeps] = [membersOf(file, "Rule"), membersOf(file, "Keeps")];
  const { name, place } = mode;
  const flags = mode.whole(
    "flags",
    0,
    Object.values(Rule).reduce((all, rule) => all | rule),
  );
  const needsStandardPieces = (flags & (Rule.Autopilot | Rule.Opponent | Rule.Linked)) !== 0;
  const mostPoints = flags & Rule.Levels ? MAX_POINTS_WITH_LEVELS : MAX_POINTS;
  const fullName = textOf("a mode's name", { value: name, place }, NAME_ROOM);
  const split = { value: `${name.slice(0, 4)}-\n${name.slice(4)}`, place };
  const narrowName = mode.own.get("narrowName") ?? (name.length > MARGIN_ROOM.letters && split);
  const row = {
    name: fullName,
    narrowName: narrowName ? textOf("narrowName", narrowName, MARGIN_ROOM) : fullName,
    help: textOf("help", mode.given("help"), HELP_ROOM),
    flags,
    keeps: mode.whole("keeps", 0, Keeps.Wins),
    levels: mode.whole("levels", 1, flags & Rule.Opponent ? OPPONENT_LEVELS : 20),
    pieces: dealtIn(mode, pieces, needsStandardPieces),
    hiddenRows: mode.whole("hiddenRows", 0, 2),
    safeRow: mode.whole("safeRow", 0, ROWS - 1),
    gravity: entriesOf(mode, "gravity", (entry) =>
      entry.value === NEVER ? NEVER : wholeNumber("gravity, in ms a row,", entry, 1, HOUR_MS),
    ),
    lockDelayMs: mode.whole("lockDelayMs", 0, HOUR_MS),
    points: entriesOf(mode, "points", (entry) => wholeNumber("points", entry, 0, mostPoints)),
    swapsPerGame: mode.whole("swapsPerGame", 0, 7),
    goalRows: mode.whole("goalRows", 0, 999),
    garbageRows: mode.whole("garbageRows", 0, ROWS - 4),
    goalSeconds: mode.whole("goalSeconds", 0, HOUR_MS / 1000),
  };

  const { keeps, levels, goalRows, goalSeconds, garbageRows, swapsPerGame } = row;
  const isMatch = flags & (Rule.Opponent | Rule.Linked);
  const others = ["Coach", "Autopilot", "Opponent", "Linked"].filter((rule) => flags & Rule[rule]);
  if (others.length > 1)
    mode.refuse(["flags"], `Rule.${others.join(" and Rule.")} do not go together.`);
  if (flags & Rule.Opponent && flags & Rule.Levels) {
    mode.refuse(["flags"], "the level is the opponent's strength, so take out Rule.Levels.");
  }
  if (isMatch && ~flags & (Rule.Bonuses | Rule.Panels)) {
    mode.refuse(["flags"], "a match needs Rule.Bonuses to attack, and Rule.Panels for its result.");
  }
  if (flags & (Rule.Coach | Rule.Autopilot) && row.hiddenRows < 2) {
    mode.refuse(["hiddenRows", "flags"], "the bot needs hiddenRows: 2.");
  }
  if (garbageRows && goalRows < garbageRows) {
    mode.refuse(
      ["goalRows", "garbageRows"],
      `goalRows must be at least garbageRows, ${garbageRows}.`,
    );
  }
  const canWin = goalRows || isMatch || (goalSeconds && keeps === Keeps.Wins);
  if ((keeps === Keeps.Times || keeps === Keeps.Wins) && !canWin) {
    mode.refuse(
      ["keeps", "goalRows"],
      "only a game that is won sets this record, so give goalRows.",
    );
  }

  const help = `${mode.given("help").value}`;
  const figures = { flags, keeps, levels, goalRows, swapsPerGame };
  return {
    declared: { name, isBuilt: false, help, ...figures, needsStandardPieces },
    row: { ...row, ...addedFields(mode, ["like", ...Object.keys(row)]) },
  };
}

function entriesOf(mode: Declaration, field: string, check: (entry: Given) => number): number[] {
  const entries = mode.list(field).map(check);
  return entries.length ? entries : mode.refuse([field], `${field} needs at least one entry.`);
}

/** A bit for each piece. */
function dealtIn(mode: Declaration, pieces: CheckedPiece[], standardOnly: boolean): number {
  const isDealable = ({ rotations, isStandard }: CheckedPiece): boolean =>
    rotations.length > 0 && (isStandard || !standardOnly);
  const listed = mode.list("pieces").map((entry) => {
    const piece = wholeNumber("each of pieces, like Piece.T,", entry, 1, pieces.length - 1);
    if (isDealable(pieces[piece])) return piece;
    const { letter, isStandard } = pieces[piece];
    const cause = isStandard ? "it is no piece" : "the bot and Link know only the usual shapes";
    return refuse(entry.place, `${mode.name} cannot deal ${letter}: ${cause}.`);
  });
  const dealt = listed.length ? listed : [...pieces.keys()].filter((it) => isDealable(pieces[it]));
  return dealt.reduce((bits, piece) => bits | (1 << piece), 0);
}
