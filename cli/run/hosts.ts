// Plays a script to its end, or to a trap, in the simulator or on the virtual board.
import { BlockKind } from "../../assembly/console/contract.ts";
import type { Board } from "../../boards/board.ts";
import type { OverheardLog } from "../../sim/board/log-tap.ts";
import { type BoardGame, playOnBoard, Restart, type Visit } from "../../sim/board/play.ts";
import type { Image } from "../../sim/board/virtual-board.ts";
import { FlashWear } from "../../sim/console/flash-wear.ts";
import type { CartHost } from "../../sim/console/host.ts";
import { ChipClock } from "../../sim/console/meter/chip-clock.ts";
import type { Lag } from "../../sim/console/meter/lag.ts";
import type { Picture } from "../../sim/console/picture.ts";
import { Playback } from "../../sim/console/playback.ts";
import { framesOf, withoutFrames } from "../../sim/console/script/frames.ts";
import { Notices, unescaped } from "../../sim/console/script/notices.ts";
import type { LoggedTrap, Script } from "../../sim/console/script/replay.ts";
import { ScoreCheck } from "../../sim/console/script/score-check.ts";
import { CartTrap } from "../../sim/console/trap.ts";
import type { Checks } from "./checks.ts";
import type { Progress } from "./progress.ts";

const STEPS_BETWEEN_REPORTS = 100_000;
const BOARD_STEPS_BETWEEN_REPORTS = 500;
/** No byte is this character. */
const NOT_SENT = "\u0100";

export interface Played {
  picture: Picture;
  /** What the cart transmitted. */
  sent: number[];
  /** The step of each of those bytes. On the board it is when the byte has left the wire. */
  sentAt: number[];
  /** Why it ended early. The board's has its place only as it logged that, if it did. */
  stopped?: CartTrap | Restart;
  logged?: LoggedTrap;
  /** The first of a capture's scores that the replay does not give. */
  mismatch?: string;
  /** When the board first fell behind, or when the simulator foresees that it would. */
  lag?: Lag;
}

export interface Listeners {
  progress?: Progress;
  checks?: Checks;
  /** The board is slower if it is asked for `sentAt`. */
  wantsTimes?: boolean;
  onLog?: (text: string) => void;
  /** Gets what the simulator foresees of a board. */
  onNote?: (note: string) => void;
}

export function onSimulator(cart: CartHost, script: Script, listeners: Listeners = {}): Played {
  const played: Played = { picture: cart.screen.picture, sent: [], sentAt: [] };
  cart.onLog = listeners.onLog;
  let begun: Playback | undefined;
  cart.onTransmit = (byte) => {
    played.sent.push(byte);
    played.sentAt.push(begun!.step);
  };
  try {
    const playback = (begun = new Playback(cart, script));
    if (listeners.onNote && cart.blockBytes) {
      const wear = new FlashWear(listeners.onNote);
      playback.onSave = () => wear.addSave(cart.save(BlockKind.Stored), playback.step);
    }
    if (listeners.onNote) playback.clock = new ChipClock(cart);
    const runTo = (step: number): void => {
      // Drawing now and then leaves a picture to show if it stops.
      for (; playback.step < step; playback.draw()) {
        playback.runTo(Math.min(playback.step + STEPS_BETWEEN_REPORTS, step));
        played.mismatch = playback.scores.mismatch;
        listeners.progress?.reached(playback.step);
      }
    };
    playback.draw();
    for (const step of listeners.checks?.steps ?? []) {
      runTo(step);
      listeners.checks!.check(step, {
        snapshot: () => cart.snapshot(),
        score: () => cart.score(),
        picture: () => played.picture,
        sent: () => played.sent,
      });
    }
    runTo(script.end);
    played.lag = playback.clock?.lag.first;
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
  { progress, onLog, checks, wantsTimes }: Listeners,
): Played {
  /** The step of each byte on the wire, the log's too. */
  const wireAt: number[] = [];
  let lastStep = 0;
  const heard = (uart: string, log: OverheardLog): Pick<Played, "sent" | "sentAt" | "logged"> => {
    const notices = new Notices();
    for (const frame of framesOf(log.text)) {
      notices.add(frame);
      if (frame.kind === "C") onLog?.(unescaped(frame.text));
    }
    if (log.lostLines) onLog?.(`(The board's log was full, and dropped ${log.lostLines} lines.)`);
    const sentAt = [...(wantsTimes ? withoutFrames(uart, NOT_SENT) : "")].flatMap((byte, index) =>
      byte === NOT_SENT ? [] : [wireAt[index] ?? lastStep],
    );
    return { sent: sentIn(uart), sentAt, logged: notices.traps[0] };
  };
  try {
    const onStep = (step: number, game: BoardGame): void => {
      while (wantsTimes && wireAt.length < game.board.uart.length) wireAt.push(lastStep);
      lastStep = step;
      if (step % BOARD_STEPS_BETWEEN_REPORTS === 0) progress?.reached(step);
    };
    const scores = new ScoreCheck(script.scores);
    const compareScore = (game: BoardGame): void => {
      if (!scores.mismatch) scores.compare(scoreOn(game, cart));
    };
    // Only a capture has scores, and only a script has checks.
    const visits = checks?.steps.length
      ? checks.steps.map((at) => checkingVisit(at, checks, cart))
      : script.scores?.map(({ at }) => ({ at, look: compareScore }));
    const options = { image, cartId: cart.info.id, onStep, visits };
    const { memory, picture, uart, log, lag } = playOnBoard(board, script, options);
    cart.restore(memory);
    return { picture, lag, mismatch: scores.mismatch, ...heard(uart, log) };
  } catch (error) {
    if (!(error instanceof Restart)) throw error;
    return { picture: error.picture, stopped: error, ...heard(error.uart, error.log) };
  }
}

const sentIn = (uart: string): number[] => [...Buffer.from(withoutFrames(uart), "latin1")];

function scoreOn(game: BoardGame, cart: CartHost): number | undefined {
  cart.restore(game.memory);
  return cart.score();
}

function checkingVisit(at: number, checks: Checks, cart: CartHost): Visit {
  const look = (game: BoardGame): void =>
    checks.check(at, {
      snapshot: () => game.memory,
      score: () => scoreOn(game, cart),
      picture: () => game.picture(),
      sent() {
        game.flushUart();
        return sentIn(game.board.uart);
      },
    });
  return { at, look };
}
