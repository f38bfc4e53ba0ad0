// What Tetris's keys and pad can ask for. Inputs go by their names in scripts.
import { type Action, BOARD_ACTIONS, type KeyedActions } from "../../web/input/actions.ts";
import { type KeyGroup, PAGE_ACTIONS } from "../../web/input/actions.ts";
import type { PadControl } from "../../web/input/pad-layout.ts";
import type { Cart } from "../tetris-host.ts";
import { listedModes } from "./modes.ts";

export const PLAY_ACTIONS: KeyedActions = {
  left: { label: "Move left", keys: ["ArrowLeft", "KeyA"] },
  right: { label: "Move right", keys: ["ArrowRight", "KeyD"] },
  soft: { label: "Soft drop", keys: ["ArrowDown", "KeyS"] },
  hard: { label: "Hard drop", keys: ["Space"] },
  cw: { label: "Turn right", keys: ["ArrowUp", "KeyW", "KeyX"] },
  ccw: { label: "Turn left", keys: ["KeyZ", "KeyQ"] },
  flip: { label: "Half turn", keys: ["KeyE"] },
  hold: { label: "Hold or replace", keys: ["KeyC", "ShiftLeft", "ShiftRight"] },
  undo: { label: "Undo a piece", keys: ["KeyU"] },
  redo: { label: "Redo a piece", keys: ["KeyY"] },
  pause: { label: "Pause", keys: ["Escape", "KeyP"] },
  retry: { label: "Restart", keys: ["KeyR"] },
  menu: { label: "Menu", keys: ["KeyO"] },
};

export const SIDE_ACTIONS: KeyedActions = {
  "take-back": { label: "Take back", keys: ["Backspace"] },
  save: { label: "Save", keys: ["KeyK"] },
  load: { label: "Load", keys: ["KeyL"] },
  sound: { label: "Sound", keys: ["KeyM"] },
  music: { label: "Music", keys: ["KeyN"] },
};

export function keyGroupsOf(cart: Cart): KeyGroup[] {
  const modes = listedModes(cart).map(({ action, title, keys }) => [
    action,
    { label: title, keys },
  ]);
  return [
    { title: "Play", actions: PLAY_ACTIONS },
    { title: "Page", actions: { ...SIDE_ACTIONS, ...PAGE_ACTIONS } },
    { title: "New game", actions: Object.fromEntries(modes) },
    { title: "Controller view", actions: BOARD_ACTIONS, overlays: true },
  ];
}

/** What the cart's menu makes of the direct actions. */
export const MENU = {
  up: "ccw",
  down: "cw",
  less: "left",
  more: "right",
  choose: "hard",
  back: "pause",
} satisfies Record<string, Action>;

export const PAD: readonly (PadControl & { inMenu?: Action; inPlay?: Action })[] = [
  { name: "D-pad ←", action: "left" },
  { name: "D-pad →", action: "right" },
  { name: "D-pad ↓", action: "soft", inMenu: MENU.down },
  { name: "D-pad ↑", action: "hard", inMenu: MENU.up },
  { name: "Stick ←", action: "left" },
  { name: "Stick →", action: "right" },
  { name: "South", action: "cw", inMenu: MENU.choose },
  { name: "East", action: "ccw", inMenu: MENU.back },
  { name: "West", action: "hold" },
  { name: "North", action: "hard" },
  { name: "Left bumper", action: "hold" },
  { name: "Right bumper", action: "hold" },
  { name: "Right trigger", action: "flip" },
  { name: "Left trigger", action: "take-back", inPlay: "undo" },
  { name: "Select", action: "retry" },
  { name: "Start", action: "pause" },
  { name: "L stick", action: "menu" },
  { name: "R stick", action: "next-mode" },
];
