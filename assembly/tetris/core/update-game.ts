// The state machine, like Tetris_UpdateGame in C. It runs once in every millisecond.
//
//     Spawn ---- a piece enters ---> Falling        A short press of Button4 goes from either
//       |   <--- the piece locks ---    |           of these to Paused, and back again.
//       | no room                       | no room
//       +----------> GameOver <---------+           A long press of Button4 begins a new game.
import { Input } from "rdc-tetris/console";
import { State } from "../contract";
import { Rule } from "../declared/modes";
import { input } from "../input/inputs";
import { enterMenu } from "../menu/navigation";
import { DELAYED_SPAWN, waitOutFlash } from "../parts/flash";
import { isTimeUp } from "../parts/goals";
import { onTick } from "../parts/hooks";
import { isHeldBack, waitsToStart } from "../parts/start";
import { fall } from "./falling";
import { Ending, game } from "./game";
import { rules } from "./rules";
import { endGame, restart, spawn, togglePause } from "./transitions";

export function updateGame(): void {
  if (input.pressed | input.tapped) {
    if ((input.tapped & Input.Button4) | (input.pressed & Input.Pause)) togglePause();
    input.beginGestures();
  }

  switch (game.state) {
    case State.Spawn:
      onTick();
      if (rules.has(DELAYED_SPAWN) && game.flashMs) waitOutFlash();
      else spawn();
      break;

    case State.Falling:
      if (isHeldBack() && waitsToStart()) break;
      onTick();
      game.sinceFallMs++;
      fall();
      break;

    case State.Paused:
      if (input.isLong(Input.Button3) || game.menuIsDue) enterMenu();
      break;

    case State.GameOver:
      if (input.isLong(Input.Button3)) enterMenu();
      else if (isRestartPressed()) restart(game.mode, game.startingLevel);
      break;
  }
  if (rules.goalSeconds && isTimeUp()) endGame(Ending.Won);
}

/** In Link a short press will do, as the other player is waiting. */
function isRestartPressed(): bool {
  return input.isLong(Input.Button4) || (rules.has(Rule.Linked) && input.isShort(Input.Button4));
}
