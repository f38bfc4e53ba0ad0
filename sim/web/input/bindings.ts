import { BOARD_ACTIONS, KEY_ACTIONS, type KeyAction, namesOf } from "./actions.ts";

export type Bindings = Readonly<Record<KeyAction, readonly string[]>>;

const ACTIONS = namesOf(KEY_ACTIONS);

function bindEach(keysOf: (action: KeyAction) => readonly string[]): Bindings {
  return Object.fromEntries(ACTIONS.map((action) => [action, keysOf(action)])) as Bindings;
}

export const DEFAULT_BINDINGS: Bindings = bindEach((action) => KEY_ACTIONS[action].keys);

/** The page and the browser need these. */
export function isReserved(code: string): boolean {
  return /^(|Unidentified|Tab|(Numpad)?Enter|(Control|Alt|Meta|OS)(Left|Right))$/.test(code);
}

/** A key has at most one board button and one other action. */
export function actionOf(
  bindings: Bindings,
  code: string,
  onBoard: boolean,
): KeyAction | undefined {
  return ACTIONS.find(
    (action) => action in BOARD_ACTIONS === onBoard && bindings[action].includes(code),
  );
}

export function unbind(bindings: Bindings, action: KeyAction, code: string): Bindings {
  return { ...bindings, [action]: bindings[action].filter((key) => key !== code) };
}

/** Takes the key from the action that had it. */
export function bind(bindings: Bindings, action: KeyAction, code: string): Bindings {
  const owner = actionOf(bindings, code, action in BOARD_ACTIONS);
  const freed = owner ? unbind(bindings, owner, code) : bindings;
  return { ...freed, [action]: [...freed[action], code] };
}

/** An action that the stored data does not know yet keeps its default keys. */
export function decodeBindings(data: unknown): Bindings | undefined {
  if (typeof data !== "object" || data === null || Array.isArray(data)) return undefined;
  const isKey = (code: unknown): boolean => typeof code === "string" && !isReserved(code);
  const valid = Object.values(data).every((keys) => Array.isArray(keys) && keys.every(isKey));
  const stored: Partial<Bindings> = data;
  return valid ? bindEach((action) => stored[action] ?? DEFAULT_BINDINGS[action]) : undefined;
}
