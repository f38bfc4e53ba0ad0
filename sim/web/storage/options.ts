import { type Bindings, decodeBindings, DEFAULT_BINDINGS } from "../input/bindings.ts";
import { type Format, type Notify, StoredValue } from "./stored-value.ts";

export type View = "play" | "controller";

export interface Switches {
  sound: boolean;
  music: boolean;
  view: View;
}

const SWITCHES: Format<Switches> = {
  key: "switches",
  description: "sound and view switches",
  encode: (switches) => switches,
  decode(data) {
    const { sound, music, view } = data as Switches;
    const valid = typeof sound === "boolean" && typeof music === "boolean";
    return valid && ["play", "controller"].includes(view) ? { sound, music, view } : undefined;
  },
};

const KEYS: Format<Bindings> = {
  key: "keys",
  description: "key bindings",
  encode: (bindings) => bindings,
  decode: decodeBindings,
};

/** What the player has chosen for the page. The game's own settings belong to the cart. */
export class Options {
  switches: Readonly<Switches>;
  bindings: Bindings;

  private readonly storedSwitches: StoredValue<Switches>;
  private readonly storedKeys: StoredValue<Bindings>;

  constructor(defaultView: View, notify: Notify) {
    this.storedSwitches = new StoredValue(SWITCHES, notify);
    this.storedKeys = new StoredValue(KEYS, notify);
    this.switches = this.storedSwitches.read() ?? { sound: true, music: true, view: defaultView };
    this.bindings = this.storedKeys.read() ?? DEFAULT_BINDINGS;
  }

  setSwitches(changes: Partial<Switches>): void {
    this.switches = { ...this.switches, ...changes };
    this.storedSwitches.write(this.switches);
  }

  setBindings(bindings: Bindings): void {
    this.bindings = bindings;
    this.storedKeys.write(bindings);
  }
}
