import { byId, make, onDialogChange, openDialog } from "./dom.ts";

const MOST_NOTICES = 3;
/** Work that is over sooner needs no bar. */
const UNNOTICED_MS = 200;
const SHORTEST_MS = 1000;
const READING_MS_PER_CHARACTER = 70;

/** Shows a message for as long as it takes to read. */
export function notify(message: string): void {
  const list = byId("notices");
  for (const old of [...list.children]) if (old.textContent === message) old.remove();
  const shown = list.querySelectorAll("p");
  if (shown.length === MOST_NOTICES) shown[0].remove();
  const notice = list.appendChild(make("p", {}, message));
  setTimeout(() => notice.remove(), SHORTEST_MS + message.length * READING_MS_PER_CHARACTER);
}

/** An open dialog covers all that is outside it, so the notices move in. */
export function keepNoticesOnTop(): void {
  const list = byId("notices");
  onDialogChange(() => (openDialog() ?? document.body).append(list));
}

/** Shows a bar for as long as the work takes. The work may say what fraction of it is done. */
export async function withProgress<T>(
  label: string,
  work: (show: (fraction: number) => void) => Promise<T>,
): Promise<T> {
  const bar = make("progress", { "aria-label": label });
  const notice = make("div", {}, label, bar);
  const timer = setTimeout(() => byId("notices").prepend(notice), UNNOTICED_MS);
  try {
    return await work((fraction) => (bar.value = fraction));
  } finally {
    clearTimeout(timer);
    notice.remove();
  }
}
