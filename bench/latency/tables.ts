import { CONTROLLERS } from "../../boards/index.ts";
import type { Row, Table } from "../table.ts";
import {
  alone,
  CLASSIC,
  inPlay,
  MARATHON,
  redrawing,
  resuming,
  saving,
  starting,
  STARTING_MS,
  VERSUS,
} from "./moments.ts";
import type { Moment, Pace } from "./moments.ts";
import { profileOf } from "./profile.ts";
import { type Move, Sweeper } from "./sweep.ts";

const STARTING = `in a new game's first ${STARTING_MS} ms`;
const KINDS: Record<string, (pace: Pace) => Moment[]> = {
  "nothing else to draw": alone,
  "in play": inPlay,
  "during a redraw": redrawing,
  "on resuming": resuming,
  "while saving": saving,
  [STARTING]: starting,
};

const GOALS = new Map([
  [CLASSIC, { inPlay: 2, anyMoment: 3 }],
  [MARATHON, { inPlay: 3.5, anyMoment: 5 }],
  [VERSUS, { inPlay: 3.5, anyMoment: 5 }],
]);
const LARGE_PANEL_GOAL = 10;

/** The slowest move on each panel. */
export interface Latency {
  pace: Pace;
  kind: string;
  label: string;
  moves: Move[];
}

/** The last moments of a kind differ from each other; any before them differ only in the piece. */
const DISTINCT_MOMENTS = 3;

/** The rows whose label has this text, or all of them. It tries one piece and move in `stride`. */
export function measureLatencies(text = "", stride = 1): Latency[] {
  const sweepers = CONTROLLERS.map((board) => new Sweeper(board, stride));
  return [...GOALS.keys()].flatMap((pace) =>
    Object.entries(KINDS).flatMap(([kind, momentsOf]) => {
      const label = `${pace.name}, ${kind}`;
      if (!label.toLowerCase().includes(text.toLowerCase())) return [];
      const moments = momentsOf(pace).filter(
        (_, at, all) => at % stride === 0 || at >= all.length - DISTINCT_MOMENTS,
      );
      return { pace, kind, label, moves: sweepers.map((one) => one.slowest(pace, moments)) };
    }),
  );
}

const slowestOf = (latencies: Latency[], panel: number): Move =>
  latencies.map(({ moves }) => moves[panel]).reduce((a, b) => (b.ms > a.ms ? b : a));

export function latencyTables(latencies = measureLatencies()): Table[] {
  const row = (label: string, of: Latency[], goal?: number): Row => ({
    label,
    values: CONTROLLERS.map((_, panel) => slowestOf(of, panel).ms),
    decimals: 2,
    goal,
  });
  const profileRow = (label: string, move: Move): Row => {
    const { interpreterMs, consoleMs, waitingMs } = profileOf(move);
    return {
      label: `${label}: ${move.during}`,
      values: [interpreterMs, consoleMs, waitingMs],
      decimals: 2,
    };
  };
  const paces = [...GOALS].map(([pace, goals]) => ({
    pace,
    goals,
    all: latencies.filter((one) => one.pace === pace && one.kind !== STARTING),
    start: latencies.find((one) => one.pace === pace && one.kind === STARTING)!,
  }));
  return [
    {
      name: "latency",
      heading: "Press to the piece's last pixel, ms",
      columns: CONTROLLERS.map(({ panel }) => panel.controller),
      rows: paces.flatMap(({ pace, goals, all, start }) => [
        ...all.map((one) =>
          row(one.label, [one], one.kind === "in play" ? goals.inPlay : undefined),
        ),
        {
          ...row(`**${pace.name}, at any of these moments**`, all, goals.anyMoment),
          secondGoal: LARGE_PANEL_GOAL,
        },
        { ...row(start.label, [start], goals.anyMoment), secondGoal: LARGE_PANEL_GOAL },
      ]),
    },
    {
      name: "slowest",
      heading: "After the sample of the press, ms",
      columns: ["Interpreter", "Console", "Waiting"],
      rows: paces.flatMap(({ pace, all, start }) => [
        profileRow(
          `${pace.name} in play`,
          slowestOf(
            all.filter(({ kind }) => kind === "in play"),
            0,
          ),
        ),
        ...CONTROLLERS.map(({ panel }, index) =>
          profileRow(`${pace.name}, ${panel.controller}`, slowestOf(all, index)),
        ),
        profileRow(`${pace.name}, a new game`, start.moves[0]),
      ]),
    },
  ];
}

/** For tuning: each row's slowest move on each panel, by function. */
export function describeLatency({ label, moves }: Latency): string {
  const lines = moves.flatMap((move, panel) => {
    const { functions, waitingMs, spiBytes } = profileOf(move);
    const shares = [...functions.slice(0, 7), ["waiting", waitingMs] as const];
    return [
      `${label}, ${CONTROLLERS[panel].panel.controller}: ${move.ms.toFixed(2)} ms with ${move.during}; ${spiBytes} bytes on SPI`,
      `  ${shares.map(([name, ms]) => `${name} ${ms.toFixed(2)}`).join(", ")}`,
    ];
  });
  return lines.join("\n");
}
