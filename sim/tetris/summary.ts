import type { GameResult } from "./result.ts";

/** A result for people: the board with the piece in play in small letters, and the figures. */
export function summarise(result: GameResult): string {
  const { active } = result;
  const rows = result.board.map((row) => [...row]);
  for (const [x, y] of active?.cells ?? []) if (y >= 0) rows[y][x] = active!.piece.toLowerCase();
  const figures = Object.entries({
    mode: result.mode,
    state: result.won ? `${result.state}, won` : result.state,
    score: result.score,
    lines: result.lines,
    level: result.level,
    played: `${result.playedMs} ms`,
    hold: result.hold ?? "-",
    next: result.next.join(" ") || "-",
    pieces: result.pieces,
    finesse: result.finesse,
  }).flatMap(([name, value]) => (value === undefined ? [] : `  ${name.padEnd(6)} ${value}`));
  return rows.map((row, y) => `|${row.join("")}|${figures[y] ?? ""}`).join("\n");
}
