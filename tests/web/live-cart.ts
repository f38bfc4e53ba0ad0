// A small cart under `play --cart`. It imports one number from a file outside its folder.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startServer } from "../package/support.ts";
import { RDC_TETRIS } from "../support/command.ts";

const SOURCE = `
import { Colour, fill } from "rdc-tetris/console";
import { SIZE } from "../shared/size";
export function step(inputs: i32): i32 { return 0; }
export function draw(): void { fill(0, 0, SIZE, SIZE, Colour.White); }`;

export class LiveCart {
  private readonly home = mkdtempSync(join(tmpdir(), "live cart "));
  readonly folder = join(this.home, "square");
  readonly sizeFile = join(this.home, "shared", "size.ts");
  url: string;
  printed: object;
  stop: () => Promise<unknown>;

  static async start(sizeSource = "export const SIZE = 4;", ...flags: string[]) {
    const cart = new LiveCart();
    for (const name of ["square", "shared"]) mkdirSync(join(cart.home, name));
    writeFileSync(join(cart.folder, "index.ts"), SOURCE);
    writeFileSync(cart.sizeFile, sizeSource);
    onTestFinished(() => rmSync(cart.home, { recursive: true }));
    const args = ["play", "--cart", cart.folder, "--port", "0", "--no-open", ...flags];
    const server = await startServer(process.execPath, [...RDC_TETRIS, ...args], {});
    let stopped;
    Object.assign(cart, server, { stop: () => (stopped ??= server.stop()) });
    onTestFinished(cart.stop);
    return cart;
  }

  saveSize(size: number | string) {
    writeFileSync(this.sizeFile, `export const SIZE = ${size};`);
  }

  saveIndex(edit: (source: string) => string) {
    const file = join(this.folder, "index.ts");
    writeFileSync(file, edit(readFileSync(file, "utf8")));
  }

  async reloads({ page }, cause: () => unknown) {
    await Promise.all([page.waitForEvent("load", { timeout: 60_000 }), cause()]);
  }
}
