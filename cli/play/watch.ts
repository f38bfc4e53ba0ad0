// Builds the page again whenever its source is saved.
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { join } from "node:path";
import type { Board } from "../../boards/board.ts";
import { type ChipName, withChip } from "../../boards/chips.ts";
import { sourceReads } from "../../compiler/asc/source-reads.ts";
import { buildCart, type CartChoice, prepareCart } from "../carts.ts";
import { CONSOLE_LIBRARY, PREBUILT, ROOT } from "../../compiler/paths.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { TETRIS_SOURCE } from "../../sim/tetris/files.ts";
import { UserError } from "../../compiler/user-error.ts";
import type { BuildStatus, Images } from "../../sim/web/live/protocol.ts";
import { BuildInputs } from "./inputs.ts";
import { buildPage, imagesOf } from "./page.ts";

const LOOK_EVERY_MS = 200;
const PAGE_FOLDERS = ["sim/console", "sim/tetris", "sim/web"];
const RESTART =
  "boards/ or prebuilt/ has changed. Stop the server with Ctrl+C, and start it again.";

interface LivePage {
  build: string;
  html: string;
  images: Images;
}

export class PageWatcher extends EventEmitter<{ built: [] }> {
  /** Of the last build that worked. */
  page: LivePage = {
    build: "none",
    html: "<!doctype html><title>Not built yet</title><body>",
    images: {},
  };

  private error?: string;
  private cart?: Promise<PreparedCart>;
  private cartInputs = new BuildInputs();
  private pageInputs = new BuildInputs();
  /** This process loads parts of these only once. */
  private readonly firmwareAtStart = firmwareInputs();
  private building?: Promise<void>;
  private readonly timer = setInterval(() => void this.refresh(), LOOK_EVERY_MS);

  /** The cart must fit `board`, with the chosen chip. */
  constructor(
    private readonly board: Board,
    private readonly choice: CartChoice & { chip?: ChipName },
  ) {
    super();
  }

  get status(): BuildStatus {
    return { build: this.page.build, error: this.error, isBuilding: this.building !== undefined };
  }

  /** Ends when the page, or the error, is that of the files as they are now. */
  async refresh(): Promise<void> {
    if (!this.building && this.isStale) this.building = this.buildUntilFresh();
    await this.building;
  }

  close(): void {
    clearInterval(this.timer);
  }

  private get isStale(): boolean {
    return !this.cart || this.cartInputs.haveChanged || this.pageInputs.haveChanged;
  }

  /** Nobody hears of a build during which a file was saved. */
  private async buildUntilFresh(): Promise<void> {
    let result: LivePage | Error;
    do result = await this.build().catch((error: Error) => error);
    while (this.isStale);
    if (result instanceof Error) this.error = result.message;
    else [this.page, this.error] = [result, undefined];
    this.building = undefined;
    this.emit("built");
  }

  private async build(): Promise<LivePage> {
    this.pageInputs = firmwareInputs();
    for (const folder of PAGE_FOLDERS) this.pageInputs.addTree(join(ROOT, folder));
    if (!this.cart || this.cartInputs.haveChanged) this.cart = this.compile();
    const cart = await this.cart;
    if (this.firmwareAtStart.haveChanged) throw new UserError(RESTART);
    const { chip } = this.choice;
    const images = imagesOf(cart, this.board, chip);
    const html = await buildPage(cart, images, cart.debuggable(), chip);
    return { build: randomUUID(), html, images };
  }

  /** Notes every file that the compiler tries, wherever it lies, and even if the build fails. */
  private async compile(): Promise<PreparedCart> {
    const { cart: dir, modes, chip = "c6" } = this.choice;
    const inputs = (this.cartInputs = new BuildInputs());
    const add = (file: string): void => inputs.add(file);
    inputs.addTree(dir ?? TETRIS_SOURCE);
    inputs.addTree(CONSOLE_LIBRARY);
    sourceReads.on("read", add);
    try {
      return await (dir || modes || chip !== "c6"
        ? prepareCart(dir, modes, withChip(this.board, chip).memory)
        : buildCart());
    } finally {
      sourceReads.off("read", add);
    }
  }
}

function firmwareInputs(): BuildInputs {
  const inputs = new BuildInputs();
  inputs.addTree(join(ROOT, "boards"));
  inputs.addTree(PREBUILT, () => true);
  return inputs;
}
