// Finds its way through the menu by reading the screen, with Button2-7 alone.
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { Colour } from "../../sim/tetris/contract.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { Button3, Button4, Button5, Button7, type Game } from "./game.ts";

const ROW_TOPS = [16, 32, 48, 64, 80, 96, 112, 128];

export function selectedRow(game: Game): string {
  const picture = game.picture();
  const top = ROW_TOPS.find((y) => pixelAt(picture, 4, y) === PALETTE_RGB[Colour.Panel]);
  return top === undefined ? "" : game.text([4, top, 120, 16]);
}

export function menuRows(game: Game): string[] {
  return ROW_TOPS.map((top) => game.text([4, top, 120, 16])).filter(Boolean);
}

export function openMenu(game: Game): Game {
  if (["falling", "spawn"].includes(game.result.state)) game.tap(Button4);
  return game.hold(Button3, 520);
}

function tapUntil(game: Game, button: number, wanted: RegExp): Game {
  for (let taps = 0; !wanted.test(selectedRow(game)); taps++) {
    if (taps > 30) throw new Error(`the menu never shows ${wanted}`);
    game.tap(button);
  }
  return game;
}

export function select(game: Game, label: string): Game {
  return tapUntil(game, Button3, new RegExp(`^${label}`));
}

export function choose(game: Game, label: string): Game {
  return select(game, label).tap(Button5);
}

export function change(game: Game, label: string, value: string): Game {
  return tapUntil(select(game, label), Button7, new RegExp(` ${value}$`, "i"));
}
