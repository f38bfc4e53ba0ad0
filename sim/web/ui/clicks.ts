// What holds for every click and tap on the page.
import { dropFocus, onDialogChange, openDialog } from "./dom.ts";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 32;

/**
 * A click often changes what lies under the pointer, so the second half of a double click or tap is
 * dropped, unless the first was on something marked `data-repeats`.
 */
export function dropSecondClicks(): void {
  let first: MouseEvent | undefined;
  let isSecondTap = false;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };

  addEventListener("click", (event) => {
    const repeats = (event.target as Element).closest("[data-repeats], input, textarea, label");
    if (event.detail) first = repeats ? undefined : event;
  });
  // Not every browser counts taps as it counts clicks.
  addEventListener(
    "pointerdown",
    (event) => {
      isSecondTap = event.pointerType !== "mouse" && first !== undefined && follows(event, first);
      if (isSecondTap) event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener(
    "click",
    (event) => event.detail && first && (isSecondTap || event.detail > 1) && drop(event),
    { capture: true },
  );
}

function follows(tap: MouseEvent, first: MouseEvent): boolean {
  const distance = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY);
  return tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

/** After a click, or a dialog, Enter and Space should reach the game again, not a button. */
export function returnFocusToGame(): void {
  addEventListener(
    "click",
    ({ detail, target }) => detail && (target as Element).closest("main button") && dropFocus(),
    { capture: true },
  );
  onDialogChange(() => openDialog() || dropFocus());
}
