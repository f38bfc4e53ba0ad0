import type { Picture } from "../../console/picture.ts";

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Makes an element. Strings among the children stay text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves the same text alone, so that it is neither laid out nor read aloud again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function paint(canvas: HTMLCanvasElement, { width, height, rgba }: Picture): void {
  if (canvas.width !== width) Object.assign(canvas, { width, height });
  canvas.getContext("2d")!.putImageData(new ImageData(rgba, width, height), 0, 0);
}

export function dropFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function openDialog(): HTMLDialogElement | null {
  return document.querySelector("dialog[open]");
}

/** Calls back as soon as any dialog has opened or closed. */
export function onDialogChange(listener: () => void): void {
  const options = { subtree: true, attributeFilter: ["open"] };
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target instanceof HTMLDialogElement)) listener();
  }).observe(document.body, options);
}

/** A button that performs an action. The panel keeps its key's name up to date. */
export function actionButton(action: string, label: string, attributes = {}): HTMLButtonElement {
  const key = make("kbd", { "aria-hidden": "true" });
  return make("button", { "data-action": action, ...attributes }, make("span", {}, label), key);
}
