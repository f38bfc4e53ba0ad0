import { Input, Page, Report, type Setting } from "../contract.ts";
import type { TetrisApp } from "./app.ts";
import { rowsInSight, selectRow, settingsInMenu } from "./menu-rows.ts";
import { areSame, type Preferences, preferencesOf, setPreferences } from "./preferences.ts";

/**
 * Makes the menu's Settings show what is stored. A game that has begun may still have other values,
 * as after Fast handling. The stored ones are then entered by presses, so that its replay stays true.
 */
export class SettingsPage {
  /** What has been entered since the page was opened. */
  private entered?: Preferences;

  constructor(private readonly app: TetrisApp) {
    const { live, progress } = app.game;
    const defaultsRow = settingsInMenu(live).length + 1;
    live.listen((report) => {
      const isOnDefaults = this.isOpen && live.cart.exports.menuRow() === defaultsRow;
      if (!(isOnDefaults && report & Report.Save && report & Report.MenuKey)) return;
      // Only changes are stored, and this game's buttons may have been the usual ones already.
      progress.keep((cart) => setPreferences(cart, preferencesOf(live.cart)));
    });
  }

  private get isOpen(): boolean {
    return this.app.game.live.cart.exports.menuPage() === Page.Settings;
  }

  render(): void {
    const { live, progress } = this.app.game;
    const wanted = progress.preferences;
    if (!this.isOpen || live.trap) this.entered = undefined;
    else if (!progress.isCurrent && !(this.entered && areSame(this.entered, wanted))) {
      this.entered = wanted;
      this.app.attempt(() => this.enter(wanted));
    }
  }

  private enter(wanted: Preferences): void {
    const { live, progress } = this.app.game;
    const { first, last } = rowsInSight(live);
    const selected = live.cart.exports.menuRow();
    settingsInMenu(live).forEach((which, row) => this.stepTo(row, which, wanted.settings[which]));
    for (const row of [first, last, selected]) selectRow(live, row);
    // An imported value may lie between two of the menu's steps. It stays stored as it is.
    progress.keep((cart) => setPreferences(cart, wanted));
  }

  private stepTo(row: number, which: Setting, value: number): void {
    const { live } = this.app.game;
    const missing = (): number => value - live.cart.exports.setting(which);
    const direction = Math.sign(missing());
    if (direction) selectRow(live, row);
    for (let before = NaN; missing() * direction > 0 && missing() !== before;) {
      before = missing();
      live.tap(direction > 0 ? Input.Right : Input.Left);
    }
  }
}
