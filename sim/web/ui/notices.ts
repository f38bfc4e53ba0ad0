import { byId, make, onDialogChange, openDialog } from "./dom.ts";
import { NoticeQueue } from "./notice-queue.ts";

/** Work that is over sooner needs no bar. */
const UNNOTICED_MS = 200;

// Together they cover at most half of the window's height.
const queue = new NoticeQueue((message) => {
  const list = byId("notices");
  const isFirst = !list.querySelector("p");
  const notice = list.appendChild(make("p", {}, message));
  if (isFirst || list.offsetHeight <= innerHeight / 2) return () => notice.remove();
  notice.remove();
  return undefined;
});

/** Shows a message for as long as it takes to read. */
export function notify(message: string): void {
  queue.add(message);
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
