// One connection to the board, and the games that it has brought.
import { DEFAULT_BOARD } from "../../../boards/index.ts";
import { UserError } from "../../../compiler/user-error.ts";
import { followLog, type News } from "../../../probe/follow-log.ts";
import { LOST_TEXTS } from "../../../probe/log-records.ts";
import { type FollowedGame, FollowedLog } from "../../console/script/followed-game.ts";
import { unescaped } from "../../console/script/notices.ts";
import type { App } from "../app.ts";
import { isThisBuild } from "../embedded.ts";
import type { LoadDialect } from "../files/replays.ts";
import { chooseProbe } from "../flash/choose-probe.ts";
import { LivePlayer } from "./live-player.ts";

export class Watching {
  /** The one on the screen, unless the viewer has closed it. */
  player?: LivePlayer;
  isConnected = true;
  /** The board restarts soon after a trap, but its line must stay in sight. */
  earlierTrap?: string;
  /** Is called as the first game comes to the screen. */
  onFirstGame = (): void => {};

  private readonly log = new FollowedLog();
  private readonly games: FollowedGame[] = [];
  private readonly stopper = new AbortController();
  /** Only the game that was asked for last is shown. */
  private requests = 0;

  constructor(
    private readonly app: App,
    private readonly loadDialect: LoadDialect,
  ) {}

  get isLive(): boolean {
    return this.isConnected && this.player?.isFollowing === true;
  }

  /** Lasts until `stop`. A FlashFailure or a UserError says why it ended sooner. */
  async run(): Promise<void> {
    try {
      // Every board has at least this memory, in the same places.
      const { memory } = DEFAULT_BOARD;
      await followLog(await chooseProbe(), memory, this.stopper.signal, (news) => this.take(news));
    } finally {
      this.isConnected = false;
      if (this.player) this.player.isConnected = false;
    }
  }

  stop(): void {
    this.stopper.abort();
  }

  goLive(): void {
    if (this.player && this.player.game === this.log.game) this.player.isFollowing = true;
    else void this.show(this.games.length, true);
  }

  private take({ lines, stepsBegun }: News): void {
    const { log, games, player } = this;
    const known = games.length;
    for (const line of lines) {
      const { kind, text } = log.add(line);
      if (kind === "G") games.push(this.checked(log.game!));
      // The page makes `console.log` again from the replay, so none of that is lost here.
      if (kind === "F" && !text.startsWith(LOST_TEXTS)) {
        this.app.notify(`The controller says: ${unescaped(text)}`);
      }
    }
    if (stepsBegun !== undefined) log.game?.reach(stepsBegun);
    if (games.length === known) return;
    // The log must be read on meanwhile.
    if (!player || player.isFollowing) void this.show(games.length, true);
    else this.offerGames(player);
  }

  private checked(game: FollowedGame): FollowedGame {
    if (game.crc === this.games[0]?.crc || isThisBuild(game.crc)) return game;
    const { id, name } = this.app.game.live.cart.info;
    const [what, other] =
      game.id === id
        ? [`build of ${name} than this page`, "from the source that it was flashed from"]
        : [`cart than ${name}`, "of that cart, with rdc-tetris play --cart DIR"];
    throw new UserError(
      `The controller runs another ${what}, so its screen cannot be shown.\n` +
        `Press "Flash the controller" first. Or open the page ${other}.`,
    );
  }

  private async show(number: number, isFollowing: boolean): Promise<void> {
    const { app } = this;
    const request = ++this.requests;
    const dialect = await this.loadDialect();
    const isClosed = this.stopper.signal.aborted || (this.player && app.replay !== this.player);
    if (request !== this.requests || isClosed) return;
    if (!this.player) {
      app.suspend();
      this.onFirstGame();
    }
    const { trap, game } = this.player ?? {};
    if (trap) this.earlierTrap = `Game ${this.games.indexOf(game!) + 1} stopped at ${trap.message}`;
    try {
      const player = LivePlayer.of(this.games[number - 1], dialect);
      Object.assign(player, { isFollowing, isConnected: this.isConnected });
      this.offerGames((app.replay = this.player = player));
      app.changed();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      app.notify(`The controller's game cannot be shown. ${error.message}`);
    }
  }

  private offerGames(player: LivePlayer): void {
    const { games } = this;
    const choose = (number: number): void => void this.show(number, false);
    const game = games.indexOf(player.game) + 1;
    if (games.length > 1) player.capture = { game, games: games.length, choose };
  }
}
