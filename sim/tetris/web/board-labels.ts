// What the handheld's buttons do. A job goes by the button that has it until the player remaps them.
import { BUTTON_COUNT, Page, Rule, Setting } from "../contract.ts";
import type { ControlRow } from "../../web/game/game.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { hasRule } from "./modes.ts";
import { swapLabel } from "./words.ts";

export function buttonLabels(live: LiveTetris): string[] {
  const labels: string[] = [];
  jobLabels(live).forEach((label, job) => (labels[live.cart.exports.buttonFor(job)] = label));
  return labels;
}

function jobLabels({ cart, phase, isPaused }: LiveTetris): string[] {
  const { menuPage, setting } = cart.exports;
  if (phase === "menu") {
    if (menuPage() === Page.Remap) return [];
    if (menuPage() === Page.SelfTest) return ["", "", "", "back"];
    if (menuPage() === Page.Records) return ["", "", "", "back", "", "previous", "next"];
    return ["", "up", "down", "back", "choose", "less", "more"];
  }
  if (phase === "over") return ["", "", "menu", "retry"];
  if (isPaused) return ["", "", "menu", "play"];
  if (hasRule(cart, Rule.Autopilot)) return Array(BUTTON_COUNT).fill("menu");
  const [swap, drop] = setting(Setting.ExtraButtons)
    ? [hasRule(cart, Rule.Hold) ? "hold" : "replace", "hard drop"]
    : ["", ""];
  return [swap, "turn left", "turn right", "pause", "drop", "left", "right", drop];
}

export function boardRows({ cart, phase }: LiveTetris): ControlRow[] {
  const row = (label: string, jobs: number[], how = ""): ControlRow => ({
    label,
    keys: jobs.map((job) => `${how}${cart.exports.buttonFor(job - 1) + 1}`),
  });
  if (phase === "menu") {
    return [row("Move", [2, 3]), row("Change", [6, 7]), row("Choose", [5]), row("Back", [4])];
  }
  return [
    row("Move", [6, 7]),
    row("Turn", [2, 3]),
    row("Down a row", [5], "tap "),
    row("Hard drop", [5], "hold "),
    row("Pause", [4], "tap "),
    row(swapLabel(cart), [4], "hold "),
    row("Restart, when over", [4], "hold "),
    row("Menu, when stopped", [3], "hold "),
  ];
}
