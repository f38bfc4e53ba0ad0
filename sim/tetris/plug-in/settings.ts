// Checks declared/settings.ts.
import { Font } from "../../../assembly/console/contract.ts";
import { MAX_SETTINGS } from "../../../assembly/tetris/contract.ts";
import type { DeclaredSetting } from "../declarations.ts";
import { RELEASED_SETTINGS } from "../released.ts";
import type { CheckedMode } from "./modes.ts";
import type { DeclaredFile } from "./read.ts";
import { addedFields, declarationsOf, HELP_ROOM, membersOf, type Row } from "./rows.ts";
import { textOf } from "./text.ts";

/** Above this, a value takes room from its label. */
export const MAX_SHORT_VALUE = 999;
const NO_FAST_VALUE = -1;

export interface CheckedSetting {
  declared: DeclaredSetting;
  row: Row;
}

export function checkSettings(file: DeclaredFile, builtModes: CheckedMode[]): CheckedSetting[] {
  const units = Object.keys(membersOf(file, "Unit")) as DeclaredSetting["unit"][];
  return declarationsOf(file, "Setting", RELEASED_SETTINGS, MAX_SETTINGS).map((setting) => {
    const unit = setting.whole("unit", 0, units.length - 1);
    const highest = setting.whole("highest", 1, 32_767);
    const lowest = setting.whole("lowest", 0);
    const usual = setting.whole("usual");
    const fast = setting.whole("fast");
    const needs = setting.whole("needs", 0);
    if (units[unit] === "Switch" && (lowest || highest > 1 || usual > 1)) {
      const cause = "a switch is 0 or 1. For a number, add unit: Unit.Count and its highest.";
      setting.refuse(["highest", "lowest", "usual"], cause);
    }
    for (const [field, value] of Object.entries(
      fast === NO_FAST_VALUE ? { usual } : { usual, fast },
    )) {
      if (value >= lowest && value <= highest) continue;
      const cause = `${field} is ${value}, which is not from lowest, ${lowest}, to highest, ${highest}.`;
      setting.refuse([field, value < lowest ? "lowest" : "highest"], cause);
    }
    if (!setting.own.has("label"))
      setting.refuse([], 'a setting needs a label, like label: "Ghost".');

    const figures = { lowest, highest, usual, fast };
    const letters = highest > MAX_SHORT_VALUE ? 8 : 10;
    const row = {
      label: textOf("label", setting.given("label"), { font: Font.Large, letters }),
      help: textOf("help", setting.given("help"), HELP_ROOM),
      ...{ unit, needs, ...figures },
    };
    const isBuilt = builtModes.some(({ declared }) => !(needs & ~declared.flags));
    const label = `${setting.given("label").value}`;
    return {
      declared: { name: setting.name, isBuilt, label, unit: units[unit], ...figures },
      row: { ...row, ...addedFields(setting, Object.keys(row)) },
    };
  });
}
