// What the menu says. A row holds 15 large characters, and a line of help 30 small ones.
import { Shorts } from "rdc-tetris/console";
import { LEVEL, WINS } from "./words";

export const SELF_TEST = ascii("Self-test");

/** By Item. */
export const ITEMS = changetype<Shorts>(
  memory.data<u16>([
    ascii("Mode"),
    LEVEL,
    ascii("Start"),
    ascii("Records"),
    ascii("Settings"),
    ascii("Remap buttons"),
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

/** The places among the records, and then the two of a mode that keeps wins. */
export const POSITIONS = changetype<Shorts>(
  memory.data<u16>([
    ascii("1st"),
    ascii("2nd"),
    ascii("3rd"),
    ascii("4th"),
    ascii("5th"),
    WINS,
    LEVEL,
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
