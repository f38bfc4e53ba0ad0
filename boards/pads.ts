export const PAD_SIDES = ["left", "right"] as const;
export const DIRECTIONS = ["north", "west", "east", "south"] as const;

export type PadSide = (typeof PAD_SIDES)[number];
export type Direction = (typeof DIRECTIONS)[number];

/** Something for each place on two D-pads, such as a button's number or a key. */
export type Pads<T> = Readonly<Record<PadSide, Readonly<Record<Direction, T>>>>;

export interface ButtonPlace {
  side: PadSide;
  direction: Direction;
  /** In its pad's square of three by three, from 0. */
  column: number;
  row: number;
}

const CELLS = { north: [1, 0], west: [0, 1], east: [2, 1], south: [1, 2] };

/** Button1 first. */
export function placesOf(numbers: Pads<number>): ButtonPlace[] {
  const places: ButtonPlace[] = [];
  for (const side of PAD_SIDES) {
    for (const direction of DIRECTIONS) {
      const [column, row] = CELLS[direction];
      places[numbers[side][direction] - 1] = { side, direction, column, row };
    }
  }
  return places;
}
