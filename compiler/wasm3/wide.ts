/**
 * Moves of 64 bits, as two of 32. Binaryen turns a copy or a fill of eight bytes into these, so a
 * cart has them without ever naming an i64.
 */
import { REGISTER, constant, move, slot } from "./program.ts";
import type { Operand, Place, Step } from "./program.ts";
import type { OperandWord } from "./record.ts";

type Pair<T> = [low: T, high: T];

/** Beyond any slot of wasm3's, like the one that keeps the register during a call. */
const WIDE_REGISTER: Pair<Place> = [REGISTER, slot(10_001)];
const ADDRESS = slot(10_002);

function copy(to: Pair<Place>, from: Pair<Operand>): Step[] {
  return [move(to[1], from[1]), move(to[0], from[0])];
}

/** An offset too large to add to is out of bounds as it is. */
function offsets(word: OperandWord): Pair<Operand> {
  const offset = word.value >>> 0;
  return [constant(offset), constant(Math.min(offset + 4, 0xffffffff))];
}

function load(address: Operand, [low, high]: Pair<Operand>): Step[] {
  const half = (offset: Operand): Step => ({
    name: "i32_Load_i32_s",
    inputs: [ADDRESS, offset],
    output: REGISTER,
  });
  return [move(ADDRESS, address), half(high), move(WIDE_REGISTER[1], REGISTER), half(low)];
}

/** The high half goes first, so that a store that traps has written nothing. */
function store(value: Pair<Operand>, address: Operand, offset: Pair<Operand>): Step[] {
  return [1, 0].map((half) => ({
    name: "i32_Store_i32_ss",
    inputs: [value[half], address, offset[half]],
  }));
}

export function liftWide(
  name: string,
  words: OperandWord[],
  read: (word: OperandWord) => Operand,
): Step[] | undefined {
  const index = (position: number): number => words[position].value;
  const place = (position: number): Pair<Place> => [
    slot(index(position)),
    slot(index(position) + 1),
  ];
  const value = (position: number): Pair<Operand> => [
    read(words[position]),
    read({ kind: "slot", value: index(position) + 1 }),
  ];
  switch (name) {
    case "Const64":
      return copy(place(2), [read(words[0]), read(words[1])]);
    case "SetRegister_i64":
      return copy(WIDE_REGISTER, value(0));
    case "SetSlot_i64":
      return copy(place(0), WIDE_REGISTER);
    case "CopySlot_64":
      return copy(place(0), value(1));
    case "PreserveSetSlot_i64":
      return [...copy(place(1), place(0)), ...copy(place(0), WIDE_REGISTER)];
    case "PreserveCopySlot_64":
      return [...copy(place(2), place(0)), ...copy(place(0), value(1))];
    case "i64_Load_i64_r":
      return load(REGISTER, offsets(words[0]));
    case "i64_Load_i64_s":
      return load(read(words[0]), offsets(words[1]));
    case "i64_Store_i64_rs":
      return store(WIDE_REGISTER, read(words[0]), offsets(words[1]));
    case "i64_Store_i64_sr":
      return store(value(0), REGISTER, offsets(words[1]));
    case "i64_Store_i64_ss":
      return store(value(0), read(words[1]), offsets(words[2]));
    default:
      return undefined;
  }
}
