// The actions that are the page's business rather than inputs of the cart.
import { Input } from "../../assembly/contract.ts";
import { MODES, nameOf } from "../tetris/names.ts";
import type { App } from "./app.ts";
import { downloadGame, downloadPicture } from "./files.ts";
import type { ReplayPlayer } from "./game/replay-player.ts";
import { type Action, MODE_ACTIONS, namesOf, PAGE_ACTIONS } from "./input/actions.ts";
import { toggleFullScreen } from "./ui/window.ts";

const SEEK_MS = 5000;

const COMMANDS: Partial<Record<Action, (app: App) => void>> = {
  proceed,
  "next-mode": nextMode,
  "close-replay": closeReplay,
  save: ({ progress }) => progress.saveSlot(),
  load(app) {
    closeReplay(app);
    app.progress.loadSlot();
  },
  sound: (app) => flip(app, "sound"),
  music: (app) => flip(app, "music"),
  view: ({ options }) =>
    options.setSwitches({ view: options.switches.view === "play" ? "controller" : "play" }),
  fullscreen: toggleFullScreen,
  picture: ({ cart }) => downloadPicture(cart),
  download: ({ game, replay }) => downloadGame(game.cart.module, replay?.replay ?? game.recording),
  "download-previous": ({ game }) => downloadGame(game.cart.module, game.previous!),
};

export function runCommand(app: App, action: Action): void {
  const mode = MODES.get(action);
  if (mode === undefined) return COMMANDS[action]?.(app);
  closeReplay(app);
  app.game.newGame(mode);
}

/** False for an action that means nothing to a replay. */
export function steerReplay(replay: ReplayPlayer, action: Action): boolean {
  if (["hard", "pause", "proceed"].includes(action)) replay.toggle();
  else if (action === "left") replay.seek(replay.position - SEEK_MS);
  else if (action === "right") replay.seek(replay.position + SEEK_MS);
  else if (action === "cw") replay.changeSpeed(1);
  else if (action === "soft") replay.changeSpeed(-1);
  else if (action === "retry") replay.seek(0);
  else return false;
  return true;
}

function proceed({ phase, game }: App): void {
  if (phase === "launch") game.resume();
  else game.tap(phase === "over" ? Input.Retry : Input.Pause);
}

function nextMode(app: App): void {
  const modes = namesOf(MODE_ACTIONS);
  const present = nameOf(MODES, app.game.cart.exports.mode());
  const next = modes[(modes.findIndex((mode) => mode === present) + 1) % modes.length];
  runCommand(app, next);
  app.notify(MODE_ACTIONS[next].label);
}

function closeReplay(app: App): void {
  app.replay = undefined;
}

function flip({ options, notify, phase }: App, name: "sound" | "music"): void {
  const on = !options.switches[name];
  options.setSwitches({ [name]: on });
  if (phase === "playing") notify(`${PAGE_ACTIONS[name].label} ${on ? "on" : "off"}.`);
}
