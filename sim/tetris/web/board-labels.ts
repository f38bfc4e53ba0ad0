// What the handheld's buttons do. A job goes by the button that has it until the player remaps them.
import { BUTTON_COUNT, Page, Rule, Setting } from "../contract.ts";
import type { ControlRow } from "../../web/game/game.ts";
import { BOARD_PAD } from "../../web/input/pad-layout.ts";
import type { Cart } from "../tetris-host.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { hasRule } from "./modes.ts";
import { swapLabel } from "./words.ts";

const ANY_BUTTON = { keys: ["1 to 8"], pad: "both pads" };
export const ANSWER_ROW: ControlRow = { label: "Choose a button", ...ANY_BUTTON };
export const TEST_ROW: ControlRow = { label: "Test a button", ...ANY_BUTTON };

export function buttonLabels(live: LiveTetris): string[] {
  const labels: string[] = [];
  jobLabels(live).forEach((label, job) => (labels[live.cart.exports.buttonFor(job)] = label));
  return labels;
}

function jobLabels({ cart, phase, isPaused }: LiveTetris): string[] {
  const { menuPage, setting } = cart.exports;
  if (phase === "menu") {
    if (menuPage() === Page.Remap) return [];
    if (menuPage() === Page.SelfTest) return ["", "", "", "hold: back"];
    if (menuPage() === Page.Records) return ["", "", "", "back", "", "previous", "next"];
    return ["", "up", "down", "back", "choose", "less", "more"];
  }
  if (phase === "over") return ["", "", "hold: menu", retriesOnTap(cart) ? "retry" : "hold: retry"];
  if (isPaused) return ["", "", "hold: menu", cart.exports.awaitsRival() ? "pause" : "play"];
  if (hasRule(cart, Rule.Autopilot)) return Array(BUTTON_COUNT).fill("menu");
  const [swap, drop] = setting(Setting.ExtraButtons) ? [swapVerb(cart), "hard drop"] : ["", ""];
  return [swap, "turn left", "turn right", "pause", "drop", "left", "right", drop];
}

export function longPresses({ cart, phase, isPaused }: LiveTetris): string[] {
  const hold = (job: number, does: string): string => `Hold ${buttonFor(cart, job)}: ${does}`;
  if (phase === "menu") return cart.exports.menuPage() === Page.SelfTest ? [hold(4, "back")] : [];
  if (phase === "over") return [hold(3, "menu"), ...(retriesOnTap(cart) ? [] : [hold(4, "retry")])];
  if (isPaused) return [hold(3, "menu")];
  if (hasRule(cart, Rule.Autopilot)) return [];
  return [hold(4, `${swapVerb(cart)} piece`), hold(5, "hard drop")];
}

export function boardRows({ cart, phase }: LiveTetris): ControlRow[] {
  const row = (label: string, jobs: number[], how = ""): ControlRow => ({
    label,
    keys: jobs.map((job) => `${how}${buttonFor(cart, job)}`),
    pad: jobs
      .map((job) => BOARD_PAD[buttonFor(cart, job) - 1].name)
      .join(" ")
      .replace(/(D-pad .) D-pad/, "$1"),
  });
  if (phase === "menu") {
    const page = cart.exports.menuPage();
    if (page === Page.Remap)
      return [ANSWER_ROW, { label: "Cancel", keys: ["wait 10 s"], pad: "Start" }];
    if (page === Page.SelfTest) return [TEST_ROW, row("Back", [4], "hold ")];
    if (page === Page.Records) return [row("Other mode", [6, 7]), row("Back", [4])];
    return [row("Move", [2, 3]), row("Change", [6, 7]), row("Choose", [5]), row("Back", [4])];
  }
  const menu = row("Menu, when stopped", [3], "hold ");
  if (hasRule(cart, Rule.Autopilot)) return [{ label: "Menu, in the demo", ...ANY_BUTTON }, menu];
  const extras = [row(swapLabel(cart), [1]), row("Hard drop", [8])];
  return [
    row("Move", [6, 7]),
    row("Turn", [2, 3]),
    row("Down a row", [5], "tap "),
    row("Hard drop", [5], "hold "),
    row("Pause", [4], "tap "),
    row(swapLabel(cart), [4], "hold "),
    ...(cart.exports.setting(Setting.ExtraButtons) ? extras : []),
    row("Restart, when over", [4], retriesOnTap(cart) ? "tap " : "hold "),
    menu,
  ];
}

/** Both count from 1. */
function buttonFor({ exports }: Cart, job: number): number {
  return exports.buttonFor(job - 1) + 1;
}

function swapVerb(cart: Cart): string {
  return hasRule(cart, Rule.Hold) ? "hold" : "replace";
}

function retriesOnTap(cart: Cart): boolean {
  return hasRule(cart, Rule.Linked);
}
