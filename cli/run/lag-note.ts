// Says when the chip falls behind, and plays those steps again to find what takes the time.
import { LINE_CYCLES_EXPORT } from "../../compiler/meter/chip-time.ts";
import type { CartHost } from "../../sim/console/host.ts";
import type { Lag } from "../../sim/console/meter/lag.ts";
import { Playback } from "../../sim/console/playback.ts";
import type { Script } from "../../sim/console/script/replay.ts";
import { CartTrap } from "../../sim/console/trap.ts";

const dearestOf = (cycles: Map<string, number>): [string, number] | undefined =>
  [...cycles].sort(([, a], [, b]) => b - a)[0];

function addTo(totals: Map<string, number>, key: string, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** By function, and then by line. A line has the time of the library and the drawing that it calls. */
function profileOf(profiled: CartHost, script: Script, lag: Lag): Map<string, Map<string, number>> {
  const counters = Object.entries(
    profiled.exports as unknown as Record<string, WebAssembly.Global>,
  ).filter(([name]) => name.startsWith(LINE_CYCLES_EXPORT));
  const playback = new Playback(profiled, script);
  playback.runTo(lag.firstStep - 1);
  for (const [, counter] of counters) counter.value = 0;
  playback.runTo(lag.lastStep);
  const profile = new Map<string, Map<string, number>>();
  for (const [name, { value }] of counters) {
    // A small `step` is inlined into the function that runs the library's hooks round it.
    const [owner, line] = name.slice(LINE_CYCLES_EXPORT.length).replace("~hooked", "").split("\t");
    profile.set(owner, (profile.get(owner) ?? new Map()).set(line, value));
  }
  return profile;
}

function culpritOf(profiled: CartHost, script: Script, lag: Lag): string {
  try {
    const profile = profileOf(profiled, script, lag);
    const totals = new Map<string, number>();
    for (const [owner, lines] of profile) lines.forEach((cycles) => addTo(totals, owner, cycles));
    const [owner, cycles] = dearestOf(totals) ?? [];
    if (!owner || !cycles) return "";
    const share = Math.round((100 * cycles) / [...totals.values()].reduce((a, b) => a + b));
    const [line] = dearestOf(profile.get(owner)!)!;
    return ` The function ${owner} takes ${share}% of that time, most of all near ${line}.`;
  } catch (error) {
    if (error instanceof CartTrap) return "";
    throw error;
  }
}

/** `profiled` is the cart as `PreparedCart.profiled` builds it. */
export function lagNote(
  on: "sim" | "board",
  lag: Lag,
  script: Script,
  profiled?: CartHost,
): string {
  const steps = lag.lastStep - lag.firstStep + 1;
  const [falls, take] =
    on === "board" ? ["The board fell", "took"] : ["The chip would fall", "would take"];
  return (
    `${falls} behind at ${lag.firstStep / 1000} s: ${steps} ms of the game ${take} ` +
    `${Math.round(steps + lag.lateMs)} ms.${profiled ? culpritOf(profiled, script, lag) : ""}`
  );
}
