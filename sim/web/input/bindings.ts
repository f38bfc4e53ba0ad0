import { type Action, type KeyGroup, numberedButton } from "./actions.ts";

export type KeyLists = Readonly<Record<Action, readonly string[]>>;

/** The page and the browser need these. */
export function isReserved(code: string): boolean {
  return /^(|Unidentified|Tab|(Numpad)?Enter|(Control|Alt|Meta|OS)(Left|Right))$/.test(code);
}

/** The keys of each action. A key has at most one action in the overlay and one outside it. */
export class Bindings {
  readonly keys: KeyLists;

  /** An action that `chosen` leaves out gets those of its default keys that are still free. */
  constructor(
    readonly groups: readonly KeyGroup[],
    chosen: KeyLists = {},
  ) {
    const keys = { ...chosen };
    this.keys = keys;
    for (const { actions, overlays } of groups) {
      for (const [action, { keys: defaults }] of Object.entries(actions)) {
        keys[action] ??= defaults.filter((code) => !this.actionOf(code, overlays));
      }
    }
  }

  actionOf(code: string, inOverlay = false): Action | undefined {
    return this.groups
      .filter(({ overlays = false }) => overlays === inOverlay)
      .flatMap(({ actions }) => Object.keys(actions))
      .find((action) => this.keys[action]?.includes(code));
  }

  labelOf(action: Action): string {
    return this.groupOf(action).actions[action].label;
  }

  /** The action that would lose the key if it were bound to this one. */
  rivalOf(action: Action, code: string): Action | undefined {
    return this.actionOf(code, this.groupOf(action).overlays);
  }

  /** What a user should know on giving this key to this action, since the overlay comes first. */
  warningFor(action: Action, code: string): string {
    const overlay = this.groups.find(({ overlays }) => overlays);
    if (!overlay) return "";
    const isInOverlay = action in overlay.actions;
    const other = isInOverlay
      ? this.actionOf(code)
      : (this.actionOf(code, true) ?? numberedButton(code));
    if (!other) return "";
    const [wins, loses] = (isInOverlay ? [action, other] : [other, action]).map((it) =>
      this.labelOf(it),
    );
    return `In the ${overlay.title} it is ${wins}, not ${loses}.`;
  }

  bind(action: Action, code: string): Bindings {
    const rival = this.rivalOf(action, code);
    const { keys } = rival ? this.unbind(rival, code) : this;
    return new Bindings(this.groups, { ...keys, [action]: [...keys[action], code] });
  }

  unbind(action: Action, code: string): Bindings {
    const kept = this.keys[action].filter((key) => key !== code);
    return new Bindings(this.groups, { ...this.keys, [action]: kept });
  }

  defaults(): Bindings {
    return new Bindings(this.groups);
  }

  private groupOf(action: Action): KeyGroup {
    return this.groups.find(({ actions }) => action in actions)!;
  }
}

export function areKeyLists(data: unknown): data is KeyLists {
  if (typeof data !== "object" || data === null || Array.isArray(data)) return false;
  const isKey = (code: unknown): boolean => typeof code === "string" && !isReserved(code);
  return Object.values(data).every((keys) => Array.isArray(keys) && keys.every(isKey));
}
