import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../assembly/console/contract.ts";
import type { App } from "../app.ts";
import { byId, paint } from "./dom.ts";

/** Equal pixels are worth a margin, but not a small picture. */
const LEAST_FILL = 7 / 8;

/** The cart's screen, as large as its place allows. */
export class Display {
  private readonly canvas = byId<HTMLCanvasElement>("screen");

  constructor(private readonly app: App) {
    const place = this.canvas.parentElement!;
    new ResizeObserver(([{ contentRect }]) => this.fit(contentRect)).observe(place);
    byId("stage").addEventListener("click", (event) => {
      if (!(event.target as Element).closest(".pad")) this.click(event);
    });
    this.listenForScrolling();
  }

  render(): void {
    const { cart, game } = this.app;
    this.app.draw();
    paint(this.canvas, cart.screen.picture);
    this.canvas.setAttribute("aria-label", game.describe(cart));
    this.canvas.style.touchAction = this.app.canScroll ? "pinch-zoom" : "";
  }

  private listenForScrolling(): void {
    const { app, canvas } = this;
    const scroll = (by: number): void => app.scroll((by * SCREEN_HEIGHT) / canvas.clientHeight);
    canvas.addEventListener("wheel", (event) => {
      // With Ctrl, the wheel zooms.
      if (!app.canScroll || event.ctrlKey) return;
      event.preventDefault();
      scroll(event.deltaY);
    });
    let fingerY = 0;
    canvas.addEventListener("pointerdown", ({ isPrimary, clientY }) => {
      if (isPrimary) fingerY = clientY;
    });
    canvas.addEventListener("pointermove", ({ pointerType, isPrimary, buttons, clientY }) => {
      if (pointerType === "mouse" || !isPrimary || !buttons) return;
      if (app.canScroll) scroll(fingerY - clientY);
      fingerY = clientY;
    });
  }

  private fit({ width, height }: DOMRectReadOnly): void {
    const largest = Math.min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT) * devicePixelRatio;
    const whole = Math.floor(largest);
    const scale = (whole >= largest * LEAST_FILL ? whole : largest) / devicePixelRatio;
    this.canvas.style.width = `${SCREEN_WIDTH * scale}px`;
    this.canvas.style.height = `${SCREEN_HEIGHT * scale}px`;
  }

  private click({ clientX, clientY }: MouseEvent): void {
    const { app } = this;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const x = Math.floor(((clientX - left) / width) * SCREEN_WIDTH);
    const y = Math.floor(((clientY - top) / height) * SCREEN_HEIGHT);
    this.canvas.toggleAttribute("data-repeats", app.click(x, y));
  }
}
