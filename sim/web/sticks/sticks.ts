// The controller's two sticks and two limit switches.
import { Input } from "../../../assembly/console/contract.ts";
import type { App } from "../app.ts";
import { make } from "../ui/dom.ts";
import { holdButton } from "../ui/hold-button.ts";
import { AT_REST, Stick, type Tilt, tiltOf } from "./stick.ts";

/** x1, y1, x2 and y2, as the cart's `sticks` takes them. */
export type Axes = [number, number, number, number];

const LIMITS = [
  { name: "Left limit", action: "limit-left", input: Input.LimitLeft },
  { name: "Right limit", action: "limit-right", input: Input.LimitRight },
];

/** A gamepad's sticks rest less exactly than the board's. */
const PAD_DEAD_BAND = 0.12;

export class Sticks {
  readonly element: HTMLElement;
  axes: Axes = [0, 0, 0, 0];

  private readonly sticks = ["Stick 1", "Stick 2"].map(
    (name) => new Stick(name, () => this.update()),
  );
  private readonly switches: HTMLElement[];
  private pad: Tilt[] = [];

  /** `onMove` is called only when a stick has moved. */
  constructor(
    app: App,
    private readonly onMove: (axes: Axes) => void,
  ) {
    this.switches = LIMITS.map(({ name, action }) => holdButton(app, action, name));
    this.element = make(
      "section",
      { class: "sticks", "aria-label": "Sticks and limit switches" },
      ...this.switches,
      ...this.sticks.map(({ element }) => element),
    );
    // A robot must not drive on when the window loses the focus.
    addEventListener("blur", () => this.release());
  }

  /** Takes a standard gamepad's axes, whose y points down, or none. A dragged stick overrules it. */
  followPad(axes: readonly number[]): void {
    this.pad = [0, 2].map((x) => tiltOf(axes[x] ?? 0, -(axes[x + 1] ?? 0), PAD_DEAD_BAND));
    this.update();
  }

  /** Lights the limit switches that are down, whatever presses them. */
  showInputs(inputs: number): void {
    LIMITS.forEach(({ input }, index) =>
      this.switches[index].classList.toggle("down", (inputs & input) !== 0),
    );
  }

  release(): void {
    this.pad = [];
    for (const stick of this.sticks) stick.release();
  }

  private update(): void {
    const tilts = this.sticks.map((stick, index) => stick.held ?? this.pad[index] ?? AT_REST);
    const axes = tilts.flat() as Axes;
    if (axes.every((value, index) => value === this.axes[index])) return;
    this.axes = axes;
    this.sticks.forEach((stick, index) => stick.show(tilts[index]));
    this.onMove(axes);
  }
}
