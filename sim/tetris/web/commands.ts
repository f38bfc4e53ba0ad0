// The actions that Tetris adds to the page's.
import { MODES } from "../names.ts";
import { MODE_ACTIONS, SIDE_ACTIONS } from "./actions.ts";
import type { TetrisApp } from "./app.ts";
import { modeOf } from "./words.ts";

export function addTetrisCommands(app: TetrisApp): void {
  const { live, progress } = app.game;
  const leavingReplay = (command: () => void) => (): void => {
    app.replay = undefined;
    command();
  };
  for (const [name, mode] of MODES) {
    app.addCommands({ [name]: leavingReplay(() => live.newGame(mode)) });
  }
  app.addCommands({
    "next-mode": leavingReplay(() => nextMode(app)),
    save: () => progress.saveSlot(),
    load: leavingReplay(() => progress.loadSlot()),
    sound: () => toggle(app, "sound"),
    music: () => toggle(app, "music"),
  });
}

function nextMode({ game: { live }, notify }: TetrisApp): void {
  const modes = Object.keys(MODE_ACTIONS);
  const next = modes[(modes.indexOf(modeOf(live.cart)) + 1) % modes.length];
  live.newGame(MODES.get(next)!);
  notify(MODE_ACTIONS[next].label);
}

function toggle({ options, notify, phase }: TetrisApp, name: "sound" | "music"): void {
  const on = !options.switches[name];
  options.setSwitches({ [name]: on });
  if (phase === "playing") notify(`${SIDE_ACTIONS[name].label} ${on ? "on" : "off"}.`);
}
