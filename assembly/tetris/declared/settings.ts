// The player's settings, in the order of the menu. Saves, scripts and the page follow from this
// file too. Saves know a setting by its number, so add new ones at the end.
import { Rule } from "./modes";
import { Table } from "./table";

export enum Unit {
  Switch,
  Count,
  /** The menu steps through these by sixtieths of a second, the unit that players know. */
  Ms,
}

export const MAX_PREVIEWS = 5;

export class SettingDeclaration {
  /** At most 10 characters, or 8 if the value can be over 999. */
  label: string = "";
  /** At most 30 characters. `{button 1}` stands for the button that does Button1's job. */
  help: string = "";
  unit: Unit = Unit.Switch;
  lowest: number = 0;
  /** At most 32,767. */
  highest: number = 1;
  /** The default. */
  usual: number = 0;
  /** Its value in the fast preset, which leaves it alone if this is -1. */
  fast: number = -1;
  /** The Rule flags without which a mode ignores it. If no built mode has them, it is left out. */
  needs: number = 0;
}

export const SETTING_TABLE = new Table(new SettingDeclaration());

export enum Setting {
  RepeatDelay = SETTING_TABLE.add({
    label: "Delay",
    help: "Ms before a move repeats",
    unit: Unit.Ms,
    lowest: 17,
    highest: 333,
    usual: 167,
    fast: 100,
    needs: Rule.Repeat,
  }),
  RepeatRate = SETTING_TABLE.add({
    label: "Repeat",
    help: "Ms between repeated moves",
    unit: Unit.Ms,
    highest: 150,
    usual: 33,
    fast: 0,
    needs: Rule.Repeat,
  }),
  LongPress = SETTING_TABLE.add({
    label: "Long press",
    help: "Ms to hard drop or hold",
    unit: Unit.Ms,
    lowest: 150,
    highest: 500,
    usual: 250,
    needs: Rule.QuickLongPress,
  }),
  Ghost = SETTING_TABLE.add({
    label: "Ghost",
    help: "Shows where a piece lands",
    usual: 1,
    needs: Rule.Ghost,
  }),
  Stats = SETTING_TABLE.add({ label: "Stats", help: "Figures beside the board" }),
  ExtraButtons = SETTING_TABLE.add({
    label: "Extra btns",
    help: "{button 1} holds, {button 8} drops at once",
  }),
  Patterns = SETTING_TABLE.add({ label: "Patterns", help: "Colour-blind style" }),
  SoftDrop = SETTING_TABLE.add({
    label: "Soft drop",
    help: "Ms a row for a key or pad",
    unit: Unit.Ms,
    highest: 100,
    usual: 33,
    fast: 0,
  }),
  ClearDelay = SETTING_TABLE.add({
    label: "Clear wait",
    help: "Ms that full rows flash",
    unit: Unit.Ms,
    highest: 150,
    usual: 150,
    fast: 0,
    needs: Rule.Flash,
  }),
  Previews = SETTING_TABLE.add({
    label: "Previews",
    help: "Shows the next pieces",
    unit: Unit.Count,
    highest: MAX_PREVIEWS,
    usual: 2,
    fast: MAX_PREVIEWS,
    needs: Rule.Previews,
  }),
  Countdown = SETTING_TABLE.add({
    label: "Countdown",
    help: "3, 2, 1 before a timed game",
    needs: Rule.Timed,
  }),
  DropGuard = SETTING_TABLE.add({
    label: "Drop guard",
    help: "Ms to ignore a late drop",
    unit: Unit.Ms,
    highest: 200,
    usual: 100,
  }),
  Log = SETTING_TABLE.add({ label: "Log", help: "Sends games to the UART" }),
  Hint = SETTING_TABLE.add({ label: "Hint", help: "Outlines the bot's choice", needs: Rule.Coach }),
}

export const SETTING_COUNT = SETTING_TABLE.count;
