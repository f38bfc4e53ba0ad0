import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../assembly/contract.ts";
import type { App } from "../app.ts";
import { byId, paint } from "./dom.ts";
import { describeGame } from "../../tetris/web/words.ts";

/** Equal pixels are worth a margin, but not a small picture. */
const LEAST_FILL = 7 / 8;

/** The cart's screen, as large as its place allows. */
export class Display {
  private readonly canvas = byId<HTMLCanvasElement>("screen");

  constructor(private readonly app: App) {
    const place = this.canvas.parentElement!;
    new ResizeObserver(([{ contentRect }]) => this.fit(contentRect)).observe(place);
    byId("stage").addEventListener("click", ({ target }) => {
      if (!(target as Element).closest(".pad")) this.click();
    });
  }

  render(): void {
    const { cart } = this.app;
    cart.exports.draw();
    paint(this.canvas, cart.screen.picture);
    this.canvas.setAttribute("aria-label", describeGame(cart));
  }

  private fit({ width, height }: DOMRectReadOnly): void {
    const largest = Math.min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT) * devicePixelRatio;
    const whole = Math.floor(largest);
    const scale = (whole >= largest * LEAST_FILL ? whole : largest) / devicePixelRatio;
    this.canvas.style.width = `${SCREEN_WIDTH * scale}px`;
    this.canvas.style.height = `${SCREEN_HEIGHT * scale}px`;
  }

  /** The Play view has no buttons during play, so there a click is also the way to the panel. */
  private click(): void {
    const { phase, cart, options } = this.app;
    if (phase === "playing" && cart.exports.isWaiting()) this.app.perform("click");
    else if (phase === "launch") this.app.perform("proceed");
    else if (phase !== "over" && options.switches.view === "play") this.app.perform("proceed");
  }
}
