// The files of `expect picture`: compared with the screen, or recorded from it.
import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { PICTURE_LEFT, PICTURE_WIDTH, SCREEN_WIDTH } from "../../assembly/console/contract.ts";
import { UserError } from "../../compiler/user-error.ts";
import { enlarge, type Picture, pixelAt } from "../../sim/console/picture.ts";
import { readPng, writePng } from "../png.ts";

const RECORD = '"rdc-tetris test --record"';

/** What `--record` has done so far, in any script. */
export class Recording {
  /** A file is recorded where it is first named. Later lines are held to that. */
  readonly named = new Set<string>();
  readonly written: string[] = [];
}

export class Pictures {
  /** `folder` is the script's. */
  constructor(
    private readonly folder: string,
    private readonly recording?: Recording,
  ) {}

  failureOf(name: string, shown: Picture): string | undefined {
    const file = join(this.folder, name);
    const difference = differenceFrom(file, shown);
    const mayRecord = this.recording && !this.recording.named.has(file);
    this.recording?.named.add(file);
    if (!difference) return undefined;
    if (mayRecord) {
      mkdirSync(dirname(file), { recursive: true });
      writePng(file, shown);
      return void this.recording!.written.push(file);
    }
    const came = join(mkdtempSync(join(tmpdir(), "rdc-tetris-")), basename(name));
    writePng(came, shown);
    const advice = this.recording
      ? "An earlier line has recorded that file, so give this one another name."
      : `If that is right, ${RECORD} records it.`;
    return `expected the picture ${name}, but ${difference}. What came is in ${came}. ${advice}`;
  }
}

function differenceFrom(file: string, shown: Picture): string | undefined {
  if (!existsSync(file)) return "there is no such file";
  try {
    return differenceOf(asOnPanel(readPng(file), shown), shown);
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

/** A picture is recorded from the simulator. A larger panel shows its middle, enlarged. */
function asOnPanel(recorded: Picture, { width }: Picture): Picture {
  const isEnlarged = recorded.width === SCREEN_WIDTH && width % PICTURE_WIDTH === 0;
  return isEnlarged
    ? enlarge(recorded, width / PICTURE_WIDTH, PICTURE_LEFT, PICTURE_WIDTH)
    : recorded;
}

function differenceOf(expected: Picture, shown: Picture): string | undefined {
  const [wanted, size] = [expected, shown].map(({ width, height }) => `${width}x${height}`);
  if (wanted !== size) return `that is ${wanted}, and the screen is ${size}`;
  const wrong: [x: number, y: number][] = [];
  for (let y = 0; y < shown.height; y++) {
    for (let x = 0; x < shown.width; x++) {
      if (pixelAt(expected, x, y) !== pixelAt(shown, x, y)) wrong.push([x, y]);
    }
  }
  if (!wrong.length) return undefined;
  const [right, found] = [expected, shown].map(
    (picture) =>
      `#${pixelAt(picture, ...wrong[0])
        .toString(16)
        .padStart(6, "0")}`,
  );
  const count = wrong.length === 1 ? "1 pixel differs" : `${wrong.length} pixels differ`;
  return `${count}: (${wrong[0].join(", ")}) is ${found} in place of ${right}`;
}
