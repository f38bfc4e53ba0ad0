import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { writeImage } from "../../probe/driver.ts";
import { VirtualStLink } from "../../sim/board/probe/st-link.ts";
import { usbDeviceOf } from "../../sim/board/probe/usb.ts";
import { packageDeviceOf } from "../../sim/board/probe/usb-package.ts";
import { Violation } from "../../sim/board/violation.ts";
import { readImage, VirtualBoard } from "../../sim/board/virtual-board.ts";
import { firmwareFiles } from "../../compiler/link/files.ts";

export const { flashStart, pageBytes } = DEFAULT_BOARD.memory;
export const SAVE_PAGES = readFileSync(
  new URL("../fixtures/save-pages-format-1.bin", import.meta.url),
);

export const currentImage = (board = DEFAULT_BOARD) => readImage(firmwareFiles(board));

/** A running board with a probe on its header. */
export class Rig {
  readonly board;
  readonly probe;
  readonly device;
  /** The driver takes any error for a pulled cable, and would hide these. */
  readonly violations = [];

  constructor(image, { description = DEFAULT_BOARD, ...options } = {}) {
    this.description = description;
    this.board = new VirtualBoard(description, image, options);
    this.probe = new VirtualStLink(this.board, options);
    this.device = options.usbPackage
      ? packageDeviceOf(this.probe, options.usbPackage)
      : usbDeviceOf(this.probe);
    for (const method of ["transferIn", "transferOut"]) {
      const transfer = this.device[method].bind(this.device);
      this.device[method] = (...args) =>
        transfer(...args).catch((error) => {
          if (error instanceof Violation) this.violations.push(error.message);
          throw error;
        });
    }
  }

  /** Gives what was written, or the failure. */
  async write(bin, onProgress?) {
    const outcome = await writeImage(this.device, this.description.memory, bin, onProgress).catch(
      (error) => error,
    );
    expect(this.violations).toEqual([]);
    return outcome;
  }

  holds(bin) {
    return Buffer.compare(this.board.read(flashStart, bin.length), bin) === 0;
  }
}
