import { fromBase64, toBase64 } from "../../web/base64.ts";
import type { Shelf } from "../../web/storage/shelf.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import type { Inspector } from "./inspector.ts";
import type { Moment } from "./live-tetris.ts";
import { summarise } from "./words.ts";

const MOST_GAMES = 8;

export interface GameAside {
  block: Uint8Array;
  /** As `Inspector.gameIn` gives it. */
  id: string;
  summary: string;
}

/** The unfinished games that others have replaced, the latest first. */
export class SetAside {
  games: GameAside[];

  private readonly stored: StoredValue<GameAside[]>;
  /** By id. Only the page that played a game has its replay. */
  private readonly moments = new Map<string, Moment>();

  constructor(
    private readonly inspector: Inspector,
    shelf: Shelf,
  ) {
    this.stored = shelf.add({
      name: "aside",
      description: "games to take back",
      encode: (games) => games.map(({ block }) => toBase64(block)),
      decode: (data) => {
        const games = (data as string[]).map((text) => this.examine(fromBase64(text)));
        return games.every((game) => game !== undefined) ? games : undefined;
      },
    });
    this.games = this.stored.read() ?? [];
    this.stored.onChange = () => (this.games = this.stored.peek() ?? []);
    this.stored.adopt = (imported) => this.change((games) => [...games, ...imported]);
  }

  /** Does nothing with a block that holds no progress. */
  add(block: Uint8Array, moment?: Moment): void {
    const game = this.examine(block);
    if (!game) return;
    if (moment) this.moments.set(game.id, moment);
    this.change((games) => [game, ...games]);
  }

  /** Adds a game that is less likely to be wanted than the others, if there is room. */
  append(block: Uint8Array): void {
    const game = this.examine(block);
    if (game) this.change((games) => [...games, game]);
  }

  remove(id: string | undefined): void {
    this.stored.onChange();
    if (!this.games.some((game) => game.id === id)) return;
    this.change((games) => games.filter((game) => game.id !== id));
  }

  /** Sends the latest game to the end, so that taking back again and again visits them all. */
  rotate(): void {
    this.change(([latest, ...others]) => [...others, latest]);
  }

  momentOf({ id }: GameAside): Moment | undefined {
    return this.moments.get(id);
  }

  private examine(block: Uint8Array): GameAside | undefined {
    const id = this.inspector.gameIn(block);
    return id ? { block, id, summary: summarise(this.inspector.cart) } : undefined;
  }

  private change(change: (games: GameAside[]) => GameAside[]): void {
    const byId = new Map(change(this.stored.peek() ?? []).map((game) => [game.id, game]));
    this.games = [...byId.values()].slice(0, MOST_GAMES);
    this.stored.write(this.games);
    for (const id of this.moments.keys()) {
      if (!this.games.some((game) => game.id === id)) this.moments.delete(id);
    }
  }
}
