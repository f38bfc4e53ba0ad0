// Which of the pieces to come the player may see.
import { queue } from "../core/queue";
import { rules } from "../core/rules";
import { Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { settings } from "../settings";

export function previewsShown(): i32 {
  return rules.has(Rule.Previews) ? settings[Setting.Previews] : i32(rules.has(Rule.SideBar));
}

/** None from the first piece that is not shown. */
export function preview(index: i32): Piece {
  return index < previewsShown() ? queue[index] : Piece.None;
}
