// "Watch the controller": shows the board's screen, by replaying its log as that comes.
import { UserError } from "../../../compiler/user-error.ts";
import type { App } from "../app.ts";
import type { LoadDialect } from "../files/replays.ts";
import { describeFailure, type Line } from "../flash/result.ts";
import { actionButton, byId, make, openDialog, setText } from "../ui/dom.ts";
import { withProgress } from "../ui/notices.ts";
import type { LivePlayer } from "./live-player.ts";
import { Watching } from "./watching.ts";

const LABEL = "Watch the controller";
const HINT = "Restarts the controller, and shows its screen here, through the ST-Link";
const NO_WEB_USB = new UserError(
  "This browser has no WebUSB, so it cannot reach the probe.\nOpen this page in Chrome, Edge or Opera.",
);
const LOST_LINES =
  "The page fell behind the controller here, so the rest of this game is lost. " +
  "It follows the next game. To restart the controller, press Close and watch again.";

function linesOf(error: Error): Line[] {
  if (!(error instanceof UserError)) return describeFailure(error);
  const [cause, ...steps] = error.message.split("\n");
  return [["strong", cause], ...steps.map((step): Line => ["p", step])];
}

export class WatchButton {
  private readonly button = make(
    "button",
    { id: "open-watch", "data-action": "watch", title: HINT },
    LABEL,
  );
  private readonly goLive = actionButton("go-live", "Back to live", { hidden: "" });
  private readonly download = actionButton("download", "Download", { hidden: "" });
  private watching?: Watching;
  /** Why the connection ended, if its game is still on the screen. */
  private interruption?: string;

  constructor(
    private readonly app: App,
    private readonly loadDialect: LoadDialect,
  ) {
    byId("open-flash").after(this.button);
    byId("replay-time").after(this.goLive, this.download);
    app.addCommands({
      watch: () => (this.watching?.isConnected ? this.watching.stop() : void this.watch()),
      "go-live": () => this.watching?.goLive(),
    });
  }

  frame(): void {
    const { watching, app } = this;
    const player = watching?.player === app.replay ? watching?.player : undefined;
    const isClosed = watching?.player && !player;
    // Flashing needs the probe.
    if (isClosed || openDialog()?.id === "flash-dialog") watching?.stop();
    setText(this.button, watching?.isConnected ? "Stop watching" : LABEL);
    this.goLive.hidden = !player || !watching?.isConnected || watching.isLive;
    this.download.hidden = !player;
    if (player) this.describe(player);
  }

  private describe(player: LivePlayer): void {
    const { isConnected, isFollowing, game, trap, mismatch } = player;
    const isLost = game.ending === "lost lines";
    const state = !isConnected ? "not connected" : isFollowing && !isLost ? "live" : "earlier";
    player.name = `The controller, ${state}`;
    const stopped = trap?.message ?? this.watching?.earlierTrap;
    const notes = [this.interruption, stopped, isLost && LOST_LINES, mismatch];
    player.notes = notes.filter((note) => typeof note === "string");
  }

  private async watch(): Promise<void> {
    const { app } = this;
    if (!navigator.usb) return showProblem(linesOf(NO_WEB_USB));
    const watching = (this.watching = new Watching(app, this.loadDialect));
    this.interruption = undefined;
    const ended = watching.run().catch((error: Error) => this.report(watching, linesOf(error)));
    const shown = new Promise<void>((resolve) => (watching.onFirstGame = resolve));
    const { name } = app.game.live.cart.info;
    const label = `Waiting for the controller. If it lists carts, choose ${name}.`;
    await withProgress(label, () => Promise.race([ended, shown]));
  }

  /** What has been watched stays on the screen. */
  private report({ player }: Watching, lines: Line[]): void {
    if (!player || this.app.replay !== player) return showProblem(lines);
    const advice = lines.flatMap(([tag, text]) => (tag === "small" ? [] : text));
    this.interruption = advice.join("\n");
  }
}

function showProblem(lines: Line[]): void {
  const close = make("button", { class: "primary" }, "Close");
  const dialog = make(
    "dialog",
    { id: "watch-problem", "aria-labelledby": "watch-title" },
    make("header", {}, make("h2", { id: "watch-title" }, LABEL), close),
    make("div", { role: "alert" }, ...lines.map(([tag, text]) => make(tag, {}, text))),
  );
  close.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.appendChild(dialog).showModal();
}
