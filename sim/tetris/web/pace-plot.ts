import { Mode, Report } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import type { Recording } from "../../web/game/recording.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import { byId, make } from "../../web/ui/dom.ts";
import { clock, exactClock } from "../../web/ui/figures.ts";
import type { TetrisApp } from "./app.ts";
import { type Pace, PACE_FORMAT, paceOf, timeOf } from "./pace.ts";

const [WIDTH, HEIGHT] = [260, 120];
const [LEFT, RIGHT, TOP, BOTTOM] = [20, WIDTH - 4, 6, HEIGHT - 16];

/** After a Sprint: its rows against time, beside those of the best one before it. */
export class PacePlot {
  private readonly figure = make("figure", { id: "pace", hidden: "" });
  private readonly stored: StoredValue<Pace>;
  private plotted?: Recording;

  constructor(
    private readonly app: TetrisApp,
    private readonly spare: Cart,
  ) {
    this.stored = app.cartStorage.add(PACE_FORMAT);
    this.stored.read();
    this.stored.adopt = (pace) => this.keepIfBest(pace);
    byId("game-parts").prepend(this.figure);
    app.game.live.listen((report) => report & Report.GameOver && this.finish());
  }

  private get goalRows(): number {
    return this.spare.declared.modes[Mode.Sprint].goalRows;
  }

  render(): void {
    if (this.app.game.live.recording !== this.plotted) this.figure.hidden = true;
  }

  private finish(): void {
    const { cart, recording } = this.app.game.live;
    const { mode, won, lines, recordOf, playedMs } = cart.exports;
    if (mode() !== Mode.Sprint || !lines() || !this.goalRows) return;
    const pace = paceOf(recording, this.spare);
    const isRecord = won() && recordOf(Mode.Sprint, 0) === playedMs();
    const best = this.paceOfRecord(recordOf(Mode.Sprint, isRecord ? 1 : 0));
    if (isRecord) this.stored.write(pace);

    const captions = [make("span", { class: "now" }, `This game ${exactClock(timeOf(pace))}`)];
    const name = isRecord ? "Best before" : "Best";
    if (best) captions.push(make("span", { class: "then" }, `${name} ${exactClock(timeOf(best))}`));
    this.figure.replaceChildren(
      plot(this.goalRows, pace, best),
      make("figcaption", {}, ...captions),
    );
    this.figure.hidden = false;
    this.plotted = recording;
  }

  /** A record whose pace was never stored is drawn as an even one. */
  private paceOfRecord(ms: number): Pace | undefined {
    const stored = this.stored.peek();
    if (stored && timeOf(stored) === ms) return stored;
    return ms ? [[ms, this.goalRows]] : undefined;
  }

  private keepIfBest(pace: Pace): void {
    const stored = this.stored.peek();
    if (!stored || timeOf(pace) < timeOf(stored)) this.stored.write(pace);
  }
}

function plot(goalRows: number, pace: Pace, best?: Pace): SVGElement {
  const longest = Math.max(timeOf(pace), best ? timeOf(best) : 0, 1);
  const x = (ms: number): number => LEFT + ((RIGHT - LEFT) * ms) / longest;
  const y = (rows: number): number =>
    BOTTOM - ((BOTTOM - TOP) * Math.min(rows, goalRows)) / goalRows;
  const line = (points: Pace, name: string): SVGElement =>
    shape("polyline", {
      class: name,
      points: [[0, 0], ...points].map(([ms, rows]) => `${x(ms)},${y(rows)}`).join(" "),
    });
  const grid = [0, goalRows / 2, goalRows].flatMap((rows) => [
    shape("line", { x1: LEFT, x2: RIGHT, y1: y(rows), y2: y(rows) }),
    shape("text", { x: LEFT - 4, y: y(rows) + 3 }, String(rows)),
  ]);
  const times = [longest / 2, longest].map((ms) =>
    shape("text", { x: x(ms), y: HEIGHT - 3 }, clock(ms)),
  );
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Pace: rows against time" },
    ...grid,
    ...times,
    ...(best ? [line(best, "then")] : []),
    line(pace, "now"),
  );
}

function shape(tag: string, attributes: object, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
