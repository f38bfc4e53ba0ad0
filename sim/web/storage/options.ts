import type { KeyGroup } from "../input/actions.ts";
import { areKeyLists, Bindings } from "../input/bindings.ts";
import type { CartStorage } from "./cart-storage.ts";
import type { Format, StoredValue } from "./stored-value.ts";

export type View = "play" | "controller";

export interface Switches {
  sound: boolean;
  music: boolean;
  view: View;
}

const SWITCHES: Format<Switches> = {
  name: "switches",
  description: "sound and view switches",
  encode: (switches) => switches,
  decode(data) {
    const { sound, music, view } = data as Switches;
    const valid = typeof sound === "boolean" && typeof music === "boolean";
    return valid && ["play", "controller"].includes(view) ? { sound, music, view } : undefined;
  },
};

/**
 * What the player has chosen for the page. The game's own settings belong to the cart. A change is
 * made to what is stored now, so that it cannot undo another tab's.
 */
export class Options {
  switches: Readonly<Switches>;
  bindings: Bindings;

  private readonly storedSwitches: StoredValue<Switches>;
  private readonly storedKeys: StoredValue<Bindings>;

  constructor(cartStorage: CartStorage, keyGroups: readonly KeyGroup[], defaultView: View) {
    this.storedSwitches = cartStorage.add(SWITCHES);
    this.storedKeys = cartStorage.add({
      name: "keys",
      description: "key bindings",
      encode: ({ keys }) => keys,
      decode: (data) => (areKeyLists(data) ? new Bindings(keyGroups, data) : undefined),
    });
    this.switches = this.storedSwitches.read() ?? { sound: true, music: true, view: defaultView };
    this.bindings = this.storedKeys.read() ?? new Bindings(keyGroups);
    this.storedSwitches.onChange = this.storedKeys.onChange = () => this.catchUp();
  }

  setSwitches(changes: Partial<Switches>): void {
    this.catchUp();
    this.switches = { ...this.switches, ...changes };
    this.storedSwitches.write(this.switches);
  }

  changeBindings(change: (bindings: Bindings) => Bindings): void {
    this.catchUp();
    this.bindings = change(this.bindings);
    this.storedKeys.write(this.bindings);
  }

  private catchUp(): void {
    this.switches = this.storedSwitches.peek() ?? this.switches;
    this.bindings = this.storedKeys.peek() ?? this.bindings;
  }
}
