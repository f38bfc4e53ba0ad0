// Finds the source line at which a board's cart stopped.
import type { Dialect } from "../../sim/console/script/dialect.ts";
import { readScript } from "../../sim/console/script/read.ts";
import type { Script } from "../../sim/console/script/replay.ts";
import { CartTrap, Cause } from "../../sim/console/trap.ts";
import { UserError } from "../../compiler/user-error.ts";
import { onSimulator, type Played } from "./hosts.ts";
import type { Subject } from "./subject.ts";

/** A log has no line for a step in which nothing changed, so a hang may come long after its last. */
const STEPS_PAST_THE_LOG = 10 * 60 * 1000;

type Tell = (note: string) => void;

/** Gives the trap that ended the capture's game, and tells of those in its other games. */
export async function trapInCapture(
  subject: Subject,
  { traps = [] }: Script,
  { stopped }: Played,
  tell: Tell,
): Promise<CartTrap | undefined> {
  let ending: CartTrap | undefined;
  for (const logged of traps) {
    const trap = await subject.traced(logged);
    const where = `line ${logged.line}: the cart stopped in step ${logged.step}`;
    if (!trap) tell(`${where}, but it was another build or another cart, so its line is unknown`);
    else if (!logged.endsIt) tell(`${where}, at ${trap.message}`);
    if (!logged.endsIt) continue;
    ending ??= trap ?? (stopped ? undefined : new CartTrap(logged.cause ?? Cause.Abort, []));
  }
  return ending;
}

/** The same for a hang. The watchdog logs no place, so the simulator plays that game to find it. */
export function hangInCapture(
  file: Uint8Array,
  { hang }: Script,
  dialect: Dialect,
  tell: Tell,
): CartTrap | undefined {
  if (!hang) return undefined;
  const where = `line ${hang.line}: game ${hang.game} hung`;
  try {
    const game = readScript(file, dialect, hang.game);
    const found = trapOnSimulator(dialect, { ...game, end: game.end + STEPS_PAST_THE_LOG });
    if (found && hang.endsIt) return found;
    tell(found ? `${where}, at ${found.message}` : `${where}, but not when it is replayed`);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    tell(`${where}, and cannot be replayed: ${error.message}`);
  }
}

/** A hang leaves no place in the log. The simulator finds it. */
export async function trapIn(
  { stopped, logged }: Played,
  subject: Subject,
  script: Script,
): Promise<UserError | undefined> {
  if (!stopped || stopped instanceof CartTrap) return stopped;
  return (
    (logged && (await subject.traced(logged))) ??
    trapOnSimulator(subject.dialect, script) ??
    new UserError(
      `The board restarted near step ${stopped.step}, though the simulator plays on. Its watchdog ` +
        "does that when one step or draw takes over a second: spread the work over several steps.",
    )
  );
}

function trapOnSimulator(dialect: Dialect, script: Script): CartTrap | undefined {
  const { stopped } = onSimulator(dialect.cartFor(script.block), script);
  return stopped instanceof CartTrap ? stopped : undefined;
}
