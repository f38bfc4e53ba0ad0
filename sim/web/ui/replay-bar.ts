import type { App } from "../app.ts";
import { type ReplayPlayer, SPEEDS } from "../game/replay-player.ts";
import { byId, dropFocus, make, setText } from "./dom.ts";
import { clock, points } from "./figures.ts";

export class ReplayBar {
  private readonly slider = byId<HTMLInputElement>("replay-position");
  private readonly speed = byId<HTMLSelectElement>("replay-speed");
  private readonly game = byId<HTMLInputElement>("replay-game");

  constructor(private readonly app: App) {
    this.speed.append(...SPEEDS.map((speed) => make("option", { value: `${speed}` }, `${speed}×`)));
    this.speed.addEventListener("change", () => {
      app.replay!.speed = Number(this.speed.value);
      dropFocus();
    });
    this.game.addEventListener("change", () => {
      if (this.game.validity.valid) app.replay?.capture?.choose(this.game.valueAsNumber);
      dropFocus();
    });
    this.slider.addEventListener("input", () => app.replay!.seek(this.slider.valueAsNumber));
  }

  render(): void {
    if (!this.app.replay) return;
    const { name, playing, position, speed, replay, cart, notes, reached } = this.app.replay;
    const { score } = cart.exports;
    const time = `${clock(position)} / ${clock(replay.end)}`;
    setText(byId("replay-name"), name);
    setText(byId("replay-score"), score ? `Score ${points(score())}` : "");
    setText(byId("replay-toggle"), playing ? "Pause" : "Play");
    const isBehind = reached < Math.floor(position);
    const sought = `Seeking, ${Math.floor((100 * reached) / position)}%`;
    setText(byId("replay-time"), isBehind ? sought : time);
    setText(byId("replay-notes"), notes.join("\n"));
    this.slider.max = String(replay.end);
    this.slider.valueAsNumber = Math.floor(position);
    this.slider.ariaValueText = time;
    if (Number(this.speed.value) !== speed) this.speed.value = String(speed);
    this.renderGames(this.app.replay);
  }

  private renderGames({ capture }: ReplayPlayer): void {
    byId("replay-games").hidden = !capture;
    if (!capture || document.activeElement === this.game) return;
    this.game.max = String(capture.games);
    this.game.value = String(capture.game);
  }
}
