// What the menu says. A row holds 15 large characters, and a line of help 30 small ones.
import { Shorts } from "../../console/arrays";

const RECORDS = ascii("Records");
const SETTINGS = ascii("Settings");
const REMAP = ascii("Remap buttons");
export const SELF_TEST = ascii("Self-test");

/** By Page, from Main. */
export const PAGE_TITLES = changetype<Shorts>(
  memory.data<u16>([ascii("Menu"), RECORDS, SETTINGS, REMAP]),
);

/** By Item. */
export const ITEMS = changetype<Shorts>(
  memory.data<u16>([
    ascii("Mode"),
    ascii("Level"),
    ascii("Start"),
    RECORDS,
    SETTINGS,
    REMAP,
    SELF_TEST,
  ]),
);

/** By Item, from Records. */
export const ITEM_HELP = changetype<Shorts>(
  memory.data<u16>([
    ascii("THE BEST FIVE OF EACH MODE"),
    ascii("TIMING AND LOOKS"),
    ascii("CHOOSE YOUR OWN LAYOUT"),
    ascii("CHECK SCREEN AND BUTTONS"),
  ]),
);

/** By Mode. */
export const MODE_HELP = changetype<Shorts>(
  memory.data<u16>([
    ascii("PLAIN RULES, STEADY PACE"),
    ascii("FASTER EVERY 10 ROWS"),
    ascii("40 ROWS AGAINST THE CLOCK"),
    ascii("HIGH SCORE IN 2 MINUTES"),
    ascii("PLAIN RULES, RISING PACE"),
    ascii("FIVE SHAPES, THREE SWAPS"),
  ]),
);

/** The places among the records. */
export const POSITIONS = changetype<Shorts>(
  memory.data<u16>([ascii("1st"), ascii("2nd"), ascii("3rd"), ascii("4th"), ascii("5th")]),
);

/** By Setting. */
export const SETTING_NAMES = changetype<Shorts>(
  memory.data<u16>([
    ascii("Delay"),
    ascii("Repeat"),
    ascii("Long press"),
    ascii("Ghost"),
    ascii("Stats"),
    ascii("Extra btns"),
    ascii("Patterns"),
  ]),
);

/** By Setting, and then for the row of the defaults. */
export const SETTING_HELP = changetype<Shorts>(
  memory.data<u16>([
    ascii("MS BEFORE A MOVE REPEATS"),
    ascii("MS BETWEEN REPEATED MOVES"),
    ascii("MS TO HARD DROP OR HOLD"),
    ascii("SHOWS WHERE A PIECE LANDS"),
    ascii("FIGURES BESIDE THE BOARD"),
    ascii("#1 HOLDS, #8 DROPS AT ONCE"),
    ascii("COLOUR-BLIND STYLE"),
    ascii("RESETS SETTINGS AND BUTTONS"),
  ]),
);

/** In the order in which the remap page asks for them. */
export const JOBS = changetype<Shorts>(
  memory.data<u16>([
    ascii("Left"),
    ascii("Right"),
    ascii("Turn left"),
    ascii("Turn right"),
    ascii("Drop"),
    ascii("Pause"),
  ]),
);
