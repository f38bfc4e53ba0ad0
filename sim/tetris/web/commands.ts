// The actions that Tetris adds to the page's.
import { BlockKind, State } from "../contract.ts";
import { SIDE_ACTIONS } from "./actions.ts";
import type { TetrisApp } from "./app.ts";
import { toggleFast } from "./handling.ts";
import { listedModes } from "./modes.ts";
import type { Slot } from "./slot.ts";

const BEHIND_REPLAY = "Your game is waiting behind the replay. Close the replay first.";

export function addTetrisCommands(app: TetrisApp, slot: Slot): void {
  for (const { action, mode } of listedModes(app.game.live.cart)) {
    app.addCommands({ [action]: () => replaceGame(app, () => app.game.live.newGame(mode)) });
  }
  app.addCommands({
    "next-mode": () => replaceGame(app, () => nextMode(app)),
    load: () => replaceGame(app, () => slot.load()),
    "take-back": () => replaceGame(app, () => takeBack(app)),
    "play-from-here": () => playFromHere(app),
    save: () => (app.replay ? app.notify(BEHIND_REPLAY) : slot.save()),
    undo: () => moveInHistory(app, -1),
    redo: () => moveInHistory(app, 1),
    fast: () => toggleFast(app),
    sound: () => toggle(app, "sound"),
    music: () => toggle(app, "music"),
  });
}

/** A game that is out of sight is not replaced. */
export function replaceGame(app: TetrisApp, replace: () => void): void {
  if (app.game.live.trap) return location.reload();
  if (app.replay && app.game.live.hasProgress) return app.notify(BEHIND_REPLAY);
  app.replay = undefined;
  replace();
}

function takeBack(app: TetrisApp): void {
  const { progress } = app.game;
  if (!progress.aside.games.length) return app.notify("There is no game to take back.");
  app.suspend();
  progress.takeBack();
}

function playFromHere(app: TetrisApp): void {
  const { live } = app.game;
  const { cart } = app.replay!;
  if (cart.exports.state() === State.GameOver) return;
  app.replay = undefined;
  live.load(cart.save(BlockKind.Snapshot), () => live.cart.exports.forgoRecord());
  live.resume();
  app.notify("This game sets no record.");
}

function moveInHistory({ phase, game }: TetrisApp, pieces: number): void {
  if (phase !== "replay" && phase !== "menu") game.history.move(pieces);
}

function nextMode({ game: { live }, notify }: TetrisApp): void {
  const modes = listedModes(live.cart);
  const present = modes.findIndex(({ mode }) => mode === live.cart.exports.mode());
  const { mode, title } = modes[(present + 1) % modes.length];
  live.newGame(mode);
  notify(title);
}

function toggle({ options, notify, phase }: TetrisApp, name: "sound" | "music"): void {
  const on = !options.switches[name];
  options.setSwitches({ [name]: on });
  if (phase === "playing") notify(`${SIDE_ACTIONS[name].label} ${on ? "on" : "off"}.`);
}
