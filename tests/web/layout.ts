// What must hold for the layout at any size.
import { expect } from "vitest";

/** Runs in the page. It waits for the frame in which the screen is fitted. */
async function faults() {
  await new Promise((fitted) => new ResizeObserver(fitted).observe(document.querySelector("#tft")));
  const screen = document.querySelector("#screen").getBoundingClientRect();
  const found = [];
  if (screen.top < 0 || screen.bottom > innerHeight + 1) found.push("the screen is cut off");
  if (screen.height < innerHeight / 5) found.push("the screen is tiny");
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) found.push("the page scrolls sideways");

  const root = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const parts = [
    ...root.querySelectorAll("button, select, input, table:not(:has(button)), #screen"),
  ]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }))
    .map((part) => ({ part, name: part.id || part.innerText, box: part.getBoundingClientRect() }));
  parts.forEach(({ part, name, box: a }, index) => {
    if (a.left < 0 || a.right > page.clientWidth + 1) found.push(`${name} is off the page`);
    for (const { part: other, name: otherName, box: b } of parts.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const areRound = part.closest(".pad") && other.closest(".pad");
      const meet = areRound ? Math.hypot(a.x - b.x, a.y - b.y) < a.width : across > 1 && down > 1;
      if (meet) found.push(`${name} covers ${otherName}`);
    }
  });
  for (const part of document.querySelectorAll(".card, .card button, #main-buttons kbd, dialog")) {
    if (part.scrollWidth > part.clientWidth) found.push(`${part.id || part.innerText} is clipped`);
  }
  for (const label of document.querySelectorAll(".pad small, #long-presses")) {
    if (!label.checkVisibility() || !label.innerText) continue;
    const [text, room] = [label, label.parentElement].map((it) => it.getBoundingClientRect());
    if (text.width > room.width || text.bottom > room.bottom)
      found.push(`${label.innerText} spills`);
    if (parseFloat(getComputedStyle(label).fontSize) < 10) found.push(`${label.innerText} is tiny`);
  }
  return found;
}

export async function expectSoundAt(player, sizes, state) {
  for (const size of sizes) {
    const [width, height] = size.split("x").map(Number);
    await player.page.setViewportSize({ width, height });
    expect.soft(await player.page.evaluate(faults), `${size}, ${state}`).toEqual([]);
  }
}
