import { State } from "../contract.ts";
import { actionButton, byId, make, setText } from "../../web/ui/dom.ts";
import { LivePlayer } from "../../web/watch/live-player.ts";
import type { TetrisApp } from "./app.ts";
import { isFast, presetHelp } from "./handling.ts";

/** For so long into a new game, the Play view offers the one that it replaced. */
const OFFER_MS = 8000;

const IN_PLAY = { class: "in-play", "data-repeats": "" };

/** The buttons that Tetris adds to the page's cards. */
export class Tools {
  private readonly undo = actionButton("undo", "Undo", IN_PLAY);
  private readonly redo = actionButton("redo", "Redo", IN_PLAY);
  private readonly takeBack = actionButton("take-back", "Take back", { id: "take-back" });
  private readonly summary = make("small", { "aria-hidden": "true" });
  private readonly fast = actionButton("fast", "Fast handling");
  private readonly playFromHere = actionButton("play-from-here", "Play from here");

  constructor(private readonly app: TetrisApp) {
    this.fast.title = presetHelp(app.game.live.cart);
    this.takeBack.firstElementChild!.append(this.summary);
    byId("main-buttons").append(this.undo, this.redo, this.takeBack);
    byId("game-parts").append(actionButton("menu", "Records and settings"));
    byId("options").prepend(actionButton("sound", "Sound"), actionButton("music", "Music"));
    byId("options").append(this.fast);
    byId("file-tools").prepend(actionButton("save", "Save"), actionButton("load", "Load"));
    byId("open-script").after(
      actionButton("copy-fumen", "Copy fumen"),
      actionButton("paste-fumen", "Paste fumen"),
    );
    byId("replay-speed").after(this.playFromHere);
  }

  render(): void {
    const { game, cart, options, phase } = this.app;
    const { progress, history, live } = game;
    const { next } = progress.aside;
    this.takeBack.hidden = !next;
    this.takeBack.classList.toggle("in-play", live.msSinceReplacing < OFFER_MS);
    setText(this.summary, next?.summary ?? "");

    this.undo.hidden = this.redo.hidden = !history.isOffered;
    this.undo.disabled = phase === "menu" || !history.canMove(-1);
    this.redo.disabled = phase === "menu" || !history.canMove(1);
    this.fast.setAttribute("aria-pressed", String(isFast(live.cart, progress.preferences)));
    this.playFromHere.disabled = cart.exports.state() === State.GameOver;
    // Elsewhere there are no buttons to do what the hints say. The released cart has no choice.
    const hasButtons = options.switches.view === "controller" && phase !== "replay";
    cart.exports.showButtonHints?.(hasButtons || this.app.replay instanceof LivePlayer);
  }
}
