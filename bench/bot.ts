// How well the bot plays. These games run in the simulator, since the chip's would be the same.
import { Side, State } from "../sim/tetris/contract.ts";
import type { CartExports } from "../sim/tetris/exports.ts";
import { loadCart } from "../cli/load-tetris.ts";
import { blockOf } from "./rig.ts";
import type { Table } from "./table.ts";

const MINUTE_MS = 60_000;
const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const LEVEL_GAP = 3;
const DEMO = { seeds: 20, rows: 10_000 };
const RATE = { seeds: 20, minutes: 10 };
const DUELS = 100;
const LONGEST_DUEL_MS = 60 * MINUTE_MS;

function begin(...setUp: string[]): CartExports {
  const cart = loadCart();
  cart.start(blockOf(setUp));
  return cart.exports;
}

function opponentOf(level: number, seed: number): CartExports {
  return begin("mode versus", `level ${level}`, `seed ${seed}`);
}

/** Plays the demo until it has cleared so many rows, or has lost. */
export function playDemo(seed: number, rows: number): { rows: number; piecesASecond: number } {
  const demo = begin("mode demo", `seed ${seed}`);
  while (demo.lines() < rows && demo.state() !== State.GameOver) {
    for (let ms = 0; ms < 100; ms++) demo.step(0);
  }
  return { rows: demo.lines(), piecesASecond: (1000 * demo.pieces()) / demo.playedMs() };
}

/** The rows that an opponent sends in a minute, when nothing is sent back. */
export function attackRate(level: number, seed: number, minutes: number): number {
  const opponent = opponentOf(level, seed);
  let rows = 0;
  for (let ms = 0; ms < minutes * MINUTE_MS && opponent.stepOpponentAlone(); ms++) {
    rows += opponent.takeAttack();
  }
  return rows / minutes;
}

/** Whether the first level outlasts the second, with the same pieces. */
export function beats(level: number, otherLevel: number, seed: number): boolean {
  const [one, other] = [opponentOf(level, seed), opponentOf(otherLevel, seed)];
  for (let ms = 0; ms < LONGEST_DUEL_MS && one.stepOpponentAlone(); ms++) {
    if (!other.stepOpponentAlone()) return true;
    one.attack(Side.Other, other.takeAttack());
    other.attack(Side.Other, one.takeAttack());
  }
  return false;
}

export const seedsUpTo = (count: number): number[] =>
  Array.from({ length: count }, (_, index) => index + 1);

const mean = (values: number[]): number => values.reduce((sum, one) => sum + one) / values.length;

export function botTables(): Table[] {
  const demos = seedsUpTo(DEMO.seeds).map((seed) => playDemo(seed, DEMO.rows));
  const rates = LEVELS.map((level) =>
    seedsUpTo(RATE.seeds).map((seed) => attackRate(level, seed, RATE.minutes)),
  );
  const ofRates = (label: string, sum: (rates: number[]) => number): Table["rows"][number] => ({
    label,
    values: rates.map(sum),
    decimals: 1,
  });
  const stronger = LEVELS.slice(LEVEL_GAP);
  const wins = stronger.map(
    (level) => seedsUpTo(DUELS).filter((seed) => beats(level, level - LEVEL_GAP, seed)).length,
  );
  return [
    {
      name: "demo",
      heading: `The demo, on seeds 1 to ${DEMO.seeds}`,
      columns: ["Measured"],
      rows: [
        {
          label: `Games that clear ${DEMO.rows.toLocaleString("en")} rows`,
          values: [demos.filter(({ rows }) => rows >= DEMO.rows).length],
        },
        {
          label: "Pieces a second",
          values: [mean(demos.map(({ piecesASecond }) => piecesASecond))],
          decimals: 2,
        },
      ],
    },
    {
      name: "attacks",
      heading: "Rows sent a minute, at level",
      columns: LEVELS.map(String),
      rows: [
        ofRates("Least", (values) => Math.min(...values)),
        ofRates("Mean", mean),
        ofRates("Most", (values) => Math.max(...values)),
      ],
    },
    {
      name: "duels",
      heading: "Level against level",
      columns: stronger.map((level) => `${level} v ${level - LEVEL_GAP}`),
      rows: [{ label: `Wins in ${DUELS} games`, values: wins }],
    },
  ];
}
