import { byId, make, openDialog } from "./dom.ts";

const MOST_NOTICES = 3;
const SHORTEST_MS = 1000;
const READING_MS_PER_CHARACTER = 70;

/** Shows a message for as long as it takes to read. */
export function notify(message: string): void {
  const list = byId("notices");
  for (const old of [...list.children]) if (old.textContent === message) old.remove();
  if (list.children.length === MOST_NOTICES) list.firstElementChild!.remove();
  const notice = list.appendChild(make("p", {}, message));
  setTimeout(() => notice.remove(), SHORTEST_MS + message.length * READING_MS_PER_CHARACTER);
}

/** An open dialog covers all that is outside it, so the notices move in. */
export function keepNoticesOnTop(): void {
  const list = byId("notices");
  const move = (): void => (openDialog() ?? document.body).append(list);
  new MutationObserver(move).observe(document.body, { subtree: true, attributeFilter: ["open"] });
}
