// Holds a cart to its script's `expect` lines, on either host.
import type { CartInfo } from "../../compiler/cart-info.ts";
import { UserError } from "../../compiler/user-error.ts";
import type { Picture } from "../../sim/console/picture.ts";
import type { Expectation, Expected, Scalar } from "../../sim/console/script/replay.ts";
import { quoteBytes } from "../../sim/console/script/serial.ts";
import { type Value, Watch } from "../../sim/console/watch.ts";
import type { Pictures } from "./pictures.ts";

/** A float is right if its first six digits are. */
const FLOAT_PRECISION = 5e-6;
const SHOWN_BYTES = 120;

/** The cart after a step. Each is asked for only if a line needs it. */
export interface Scene {
  snapshot(): Uint8Array;
  score(): number | undefined;
  picture(): Picture;
  /** All that it has sent so far. */
  sent(): readonly number[];
}

export class Checks {
  /** Each names its line, what was expected and what came. */
  readonly failures: string[] = [];
  /** In order, those after which `check` must be called. */
  readonly steps: number[];
  private next = 0;
  /** The bytes that earlier steps' `expect sent` lines have looked at. */
  private sentBefore = 0;

  constructor(
    private readonly expectations: readonly Expectation[],
    private readonly info: CartInfo,
    private readonly pictures: Pictures,
  ) {
    this.steps = [...new Set(expectations.map(({ at }) => at))];
  }

  check(step: number, scene: Scene): void {
    let sent: readonly number[] | undefined;
    const newlySent = (): readonly number[] => (sent ??= scene.sent().slice(this.sentBefore));
    while (this.expectations[this.next]?.at === step) {
      const expected = this.expectations[this.next++];
      const failure = this.failureOf(expected, { ...scene, sent: newlySent });
      if (failure) this.failures.push(`line ${expected.line}: at ${step} ms, ${failure}`);
    }
    this.sentBefore += sent?.length ?? 0;
  }

  private failureOf(expected: Expected, scene: Scene): string | undefined {
    if (expected.kind === "picture") return this.pictures.failureOf(expected.file, scene.picture());
    if (expected.kind === "sent") return sentFailure(expected.bytes, scene.sent());
    if (expected.kind === "score") {
      const score = scene.score();
      if (score === expected.score) return undefined;
      return `expected a score of ${expected.score}, but it is ${score}`;
    }

    const { name, value, within } = expected;
    if (!this.info.variables) throw new UserError("a game of the first release has no variables");
    const watch = new Watch(this.info, name);
    const found = watch.valueIn(scene.snapshot());
    if (matches(value, found, within)) return undefined;
    const wanted = watch.type.kind === "enum" ? watch.show(Number(value)) : watch.show(value);
    const margin = within === undefined ? "" : ` within ${within}`;
    return `expected ${name} to be ${wanted}${margin}, but it is ${watch.show(found)}`;
  }
}

function matches(expected: Scalar, found: Value, within?: number): boolean {
  if (typeof found !== "number" && typeof found !== "bigint") return found === expected;
  if (typeof expected === "bigint")
    return Math.abs(Number(BigInt(found) - expected)) <= (within ?? 0);
  const wanted = expected as number;
  if (!Number.isFinite(wanted)) return Object.is(found, wanted);
  return Math.abs(Number(found) - wanted) <= (within ?? Math.abs(wanted) * FLOAT_PRECISION);
}

function sentFailure(wanted: number[], sent: readonly number[]): string | undefined {
  const isRight = wanted.length ? Buffer.from(sent).includes(Buffer.from(wanted)) : !sent.length;
  if (isRight) return undefined;
  const words = (bytes: readonly number[]): string =>
    bytes.length ? quoteBytes(bytes) : "nothing";
  const cut = sent.length > SHOWN_BYTES ? `${sent.length} bytes, ending in ` : "";
  return `expected it to send ${words(wanted)}, but it sent ${cut}${words(sent.slice(-SHOWN_BYTES))}`;
}
