// All that the game says, by the place where it stands. A text that does not fit there is refused.
// The fonts have English letters, digits and common signs, and the small one shows only capitals.
import { Font } from "rdc-tetris/console";
import { words } from "./table";

/** Text row zero, beside the score. */
export const HUD = words(
  { font: Font.Large, letters: 11 },
  {
    title: "TETRIS",
    paused: "Paused",
    /** In Link, when it is not this player who has stopped the game. */
    waiting: "Waiting",
    gameOver: "Game Over",
    won: "Finish!",
  },
);

/**
 * How `print` shows a value. Any text may hold these marks, and `{button 3}` for the number of the
 * button that does Button3's job.
 */
export const FORMAT = words(
  { font: Font.Small, letters: 8 },
  {
    blank: "",
    dash: "-",
    number: "{number}",
    thousands: "{thousands}K",
    /** Milliseconds, as minutes and seconds. */
    clock: "{clock}",
    exactClock: "{clock}.{hundredths}",
    /** A value in thousandths. */
    decimal: "{thousands}.{hundredths}",
    /** Two numbers in one value: the first times 1000, plus the second. */
    outOf: "{thousands}/{rest}",
  },
);

/** Beside a figure, in the margins and the panel. */
export const LABEL = words(
  { font: Font.Small, letters: 5 },
  {
    score: "Score",
    rows: "Rows",
    level: "Level",
    time: "Time",
    best: "Best",
    wins: "Wins",
    next: "Next",
    swaps: "Swaps",
  },
);

export const CALLOUT = words(
  { font: Font.Small, letters: 6, lines: 2 },
  {
    none: "",
    fourRows: "Tetris",
    spin: "T-spin",
    fourRowsAgain: "B2B\nTetris",
    spinAgain: "B2B\nT-spin",
    perfect: "All\nclear!",
    fault: "Fault\n+{number}",
  },
);

export const COMBO = words(
  { font: Font.Small, letters: 5, lines: 2 },
  { count: "Combo\nx{number}" },
);

export const LEFT_HINT = words(
  { font: Font.Small, letters: 6, lines: 4 },
  {
    none: "",
    menu: "Hold\nbtn {button 3}\nfor\nmenu",
    faultySave: "Saved\ngame\nwas\nfaulty",
    foreignSave: "Saved\ngame\nnot in\nbuild",
  },
);

export const RIGHT_HINT = words(
  { font: Font.Small, letters: 5, lines: 4 },
  {
    start: "Drop\nto\nstart",
    retry: "Hold\nbtn {button 4}\nto\nretry",
    resume: "Tap\nbtn {button 4}\nto\nplay",
  },
);

export const PANEL_LABEL = words(
  { font: Font.Small, letters: 7 },
  { piecesASecond: "PPS", finesse: "Finesse" },
);

/** The panel's last line. */
export const OUTCOME = words(
  { font: Font.Small, letters: 16 },
  {
    record: "New record!",
    rank: "Rank {number} of 5",
    lost: "You lose",
    won: "You win",
    drawn: "Draw",
    undecided: "Waiting",
    theyLeft: "Rival left",
    seeking: "Seeking a rival",
    silence: "Link lost",
    theyPaused: "Rival paused",
  },
);

/** In its place, in the pause of a game that is played for a score and does not show it. */
export const PANEL_HINT = words(
  { font: Font.Small, letters: 16, lines: 2 },
  { stats: "For a live score\nturn on Stats" },
);

/** A whole row of the menu. */
export const MENU = words(
  { font: Font.Large, letters: 14 },
  {
    title: "Menu",
    start: "Start",
    records: "Records",
    settings: "Settings",
    remap: "Remap buttons",
    selfTest: "Self-test",
    fastPreset: "Fast preset",
    defaults: "Defaults",
    question: "Sure?  {button 7}: Yes",
  },
);

export const MENU_LABEL = words(
  { font: Font.Large, letters: 5 },
  {
    mode: "Mode",
    first: "1st",
    second: "2nd",
    third: "3rd",
    fourth: "4th",
    fifth: "5th",
    level: "Level",
    wins: "Wins",
  },
);

export const SWITCH = words({ font: Font.Large, letters: 3 }, { on: "On", off: "Off" });

/** The two lines under the menu. */
export const HELP = words(
  { font: Font.Small, letters: 30 },
  {
    keys: "{button 2}/{button 3} move {button 6}/{button 7} set {button 5} OK {button 4} back",
    recordKeys: "{button 6}/{button 7} mode  {button 4} back",
    backKey: "{button 4} back",
    records: "The best five of each mode",
    settings: "Timing and looks",
    remap: "Choose your own layout",
    selfTest: "Check screen and buttons",
    ignored: "Not used in this mode",
    fastPreset: "No waits, five previews",
    /** In a game without previews. */
    noWaits: "No waits",
    defaults: "Resets settings and buttons",
    remapRule: "Each needs its own button",
    remapKeys: "Wait 10 s to cancel",
    remapped: "New buttons saved",
    cancelled: "Cancelled: buttons unchanged",
  },
);

export const REMAP = words(
  { font: Font.Large, letters: 15, lines: 2 },
  { request: "Press the\nbutton for..." },
);

export const JOB = words(
  { font: Font.Large, letters: 10 },
  {
    left: "Left",
    right: "Right",
    turnLeft: "Turn left",
    turnRight: "Turn right",
    drop: "Drop",
    pause: "Pause",
  },
);

export const TEST_BAR = words(
  { font: Font.Large, letters: 13 },
  { red: "Red", green: "Green", blue: "Blue" },
);

export const TEST_HINT = words(
  { font: Font.Small, letters: 26 },
  { leave: "Hold button {button 4} to leave" },
);
