import { fromBase64, toBase64 } from "../../web/base64.ts";
import type { CartStorage } from "../../web/storage/cart-storage.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import type { Inspector } from "./inspector.ts";
import type { Moment } from "./live-tetris.ts";
import { summarise } from "./words.ts";

/** Enough that an evening of restarts in Sprint does not cost the Marathon before it. */
export const GAMES_KEPT = 100;

export interface GameAside {
  block: Uint8Array;
  base64: string;
  /** As `Inspector.gameIn` gives it. */
  id: string;
  summary: string;
}

/** The unfinished games that others have replaced, the latest first. */
export class SetAside {
  games: GameAside[];
  readonly key: string;

  private readonly stored: StoredValue<GameAside[]>;
  /** By id. Only the page that played a game has its replay. */
  private readonly moments = new Map<string, Moment>();
  /** The last list that was read, by Base64. Each save reads it, and the cart is slow to ask. */
  private examined = new Map<unknown, GameAside | undefined>();
  /** How many of the latest games Take back itself has put here. */
  private passed = 0;

  constructor(
    private readonly inspector: Inspector,
    cartStorage: CartStorage,
  ) {
    this.stored = cartStorage.add<GameAside[]>({
      name: "aside",
      description: "games to take back",
      encode: (games) => games.map(({ base64 }) => base64),
      decode: (data) => this.decode(data as unknown[]),
      isWhole: (games, data) => games.length === (data as unknown[]).length,
    });
    this.key = this.stored.key;
    this.games = this.stored.read() ?? [];
    this.stored.onChange = () => (this.games = this.stored.peek() ?? []);
    this.stored.adopt = (imported) => this.putFirst(imported);
  }

  /** The game that Take back gives. Taking back again and again visits them all. */
  get next(): GameAside | undefined {
    return this.games[this.passed] ?? this.games.at(-1);
  }

  /** False for a block that holds no progress, which is left out. */
  add(block: Uint8Array, moment?: Moment): boolean {
    const game = this.examine(block);
    if (!game) return false;
    if (moment) this.moments.set(game.id, moment);
    this.putFirst([game]);
    return true;
  }

  remove(id: string | undefined): void {
    this.stored.onChange();
    if (!this.games.some((game) => game.id === id)) return;
    this.change((games) => games.filter((game) => game.id !== id));
  }

  /** Forgets the oldest game if there are too many. Nothing else does, so an import drops none. */
  trim(): void {
    if (this.games.length > GAMES_KEPT) this.change((games) => games.slice(0, -1));
  }

  /** Hands over a game. If `bringBack` adds the one in play, `next` moves on to an older one. */
  take(game: GameAside, bringBack: (moment: Moment | undefined) => void): void {
    const [moment, { passed }] = [this.moments.get(game.id), this];
    this.remove(game.id);
    const [latest] = this.games;
    bringBack(moment);
    this.passed = this.games[0]?.id === latest?.id ? passed : passed + 1;
  }

  private decode(texts: unknown[]): GameAside[] {
    const { examined } = this;
    const games = texts.map((text) => examined.get(text) ?? this.examineText(String(text)));
    this.examined = new Map(texts.map((text, index) => [text, games[index]]));
    return games.filter((game) => game !== undefined);
  }

  private examineText(base64: string): GameAside | undefined {
    try {
      return this.examine(fromBase64(base64));
    } catch {
      return undefined;
    }
  }

  private examine(block: Uint8Array): GameAside | undefined {
    const id = this.inspector.gameIn(block);
    if (!id) return undefined;
    return { block, base64: toBase64(block), id, summary: summarise(this.inspector.cart) };
  }

  private putFirst(latest: GameAside[]): void {
    this.passed = 0;
    this.change((games) => [...latest, ...games]);
  }

  private change(change: (games: GameAside[]) => GameAside[]): void {
    const byId = new Map(change(this.stored.peek() ?? []).map((game) => [game.id, game]));
    this.games = [...byId.values()];
    this.stored.write(this.games);
    for (const id of this.moments.keys()) if (!byId.has(id)) this.moments.delete(id);
  }
}
