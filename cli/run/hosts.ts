// Plays a script to its end, or to a trap, in the simulator or on the virtual board.
import { BlockKind } from "../../assembly/console/contract.ts";
import type { Board } from "../../boards/board.ts";
import type { OverheardLog } from "../../sim/board/log-tap.ts";
import { playOnBoard, Restart } from "../../sim/board/play.ts";
import type { Image } from "../../sim/board/virtual-board.ts";
import { FlashWear } from "../../sim/console/flash-wear.ts";
import type { CartHost } from "../../sim/console/host.ts";
import type { Picture } from "../../sim/console/picture.ts";
import { Playback } from "../../sim/console/playback.ts";
import { framesOf, withoutFrames } from "../../sim/console/script/frames.ts";
import { Notices, unescaped } from "../../sim/console/script/notices.ts";
import type { LoggedTrap, Script } from "../../sim/console/script/replay.ts";
import { ScoreCheck } from "../../sim/console/script/score-check.ts";
import { CartTrap } from "../../sim/console/trap.ts";
import type { Progress } from "./progress.ts";

const STEPS_BETWEEN_REPORTS = 100_000;

export interface Played {
  picture: Picture;
  /** What the cart transmitted. */
  sent: number[];
  /** Why it ended early. The board's has its place only as it logged that, if it did. */
  stopped?: CartTrap | Restart;
  logged?: LoggedTrap;
  /** The first of a capture's scores that the replay does not give. */
  mismatch?: string;
}

export interface Listeners {
  progress?: Progress;
  onLog?: (text: string) => void;
  /** Gets what the simulator foresees of a board. */
  onNote?: (note: string) => void;
}

export function onSimulator(cart: CartHost, script: Script, listeners: Listeners = {}): Played {
  const played: Played = { picture: cart.screen.picture, sent: [] };
  cart.onLog = listeners.onLog;
  cart.onTransmit = (byte) => played.sent.push(byte);
  let begun: Playback | undefined;
  try {
    const playback = (begun = new Playback(cart, script));
    if (listeners.onNote && cart.blockBytes) {
      const wear = new FlashWear(listeners.onNote);
      playback.onSave = () => wear.addSave(cart.save(BlockKind.Stored), playback.step);
    }
    // Drawing now and then leaves a picture to show if it stops.
    for (playback.draw(); playback.step < script.end; playback.draw()) {
      playback.runTo(playback.step + STEPS_BETWEEN_REPORTS);
      played.mismatch = playback.scores.mismatch;
      listeners.progress?.reached(playback.step);
    }
  } catch (error) {
    if (!(error instanceof CartTrap)) throw error;
    played.stopped = error.inStep(begun?.step ?? 0);
  }
  return played;
}

/** Leaves the chip's state in the cart, whose queries then read the result from it. */
export function onBoard(
  cart: CartHost,
  script: Script,
  { board, image }: { board: Board; image: Image },
  { progress, onLog }: Listeners,
): Played {
  const heard = (uart: string, log: OverheardLog): Pick<Played, "sent" | "logged"> => {
    const notices = new Notices();
    for (const frame of framesOf(log.text)) {
      notices.add(frame);
      if (frame.kind === "C") onLog?.(unescaped(frame.text));
    }
    if (log.lostLines) onLog?.(`(The board's log was full, and dropped ${log.lostLines} lines.)`);
    return { sent: [...Buffer.from(withoutFrames(uart), "latin1")], logged: notices.traps[0] };
  };
  try {
    const onProgress = (step: number): void => progress?.reached(step);
    const scores = new ScoreCheck(script.scores);
    const onScoredStep = (memory: Uint8Array): void => {
      if (scores.mismatch) return;
      cart.restore(memory);
      scores.compare(cart.score());
    };
    const options = { image, cartId: cart.info.id, onProgress, onScoredStep };
    const { memory, picture, uart, log } = playOnBoard(board, script, options);
    cart.restore(memory);
    return { picture, mismatch: scores.mismatch, ...heard(uart, log) };
  } catch (error) {
    if (!(error instanceof Restart)) throw error;
    return { picture: error.picture, stopped: error, ...heard(error.uart, error.log) };
  }
}
