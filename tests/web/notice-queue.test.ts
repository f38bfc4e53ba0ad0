import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NoticeQueue } from "../../sim/web/ui/notice-queue.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A page with room for two. It notes for how long each notice was shown. */
function smallPage() {
  const [shown, gone] = [new Set(), []];
  const queue = new NoticeQueue((message) => {
    if (shown.size === 2) return undefined;
    const since = Date.now();
    shown.add(message);
    return () => shown.delete(message) && gone.push([message, Date.now() - since]);
  });
  return { queue, shown, gone };
}

test("every notice gets its whole time to be read, in turn", () => {
  const { queue, shown, gone } = smallPage();
  const messages = [1, 2, 3, 4, 5].map((number) => `Notice ${number}: ${"word ".repeat(10)}`);
  for (const message of messages) queue.add(message);
  expect([...shown]).toEqual(messages.slice(0, 2));
  vi.runAllTimers();
  expect(gone).toEqual(messages.map((message) => [message, expect.toSatisfy((ms) => ms > 5000)]));
});

test("a notice that comes again is shown once, as the newest, with its time begun again", () => {
  const { queue, shown } = smallPage();
  for (const message of ["Sound on.", "Sound off."]) queue.add(message);
  vi.advanceTimersByTime(2000);
  queue.add("Sound on.");
  expect([...shown]).toEqual(["Sound off.", "Sound on."]);
  vi.advanceTimersByTime(2000);
  expect([...shown]).toEqual(["Sound on."]);
});

test("a flood of notices is over in a minute", () => {
  const { queue, shown } = smallPage();
  for (let number = 0; number < 1000; number++) queue.add(`Fault ${number}`);
  vi.advanceTimersByTime(60_000);
  expect([...shown]).toEqual([]);
});
