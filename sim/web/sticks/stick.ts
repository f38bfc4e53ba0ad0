import { STICK_RANGE } from "../../../assembly/console/contract.ts";
import { make, setText } from "../ui/dom.ts";

/** Each from -STICK_RANGE to STICK_RANGE; right and up are positive. */
export type Tilt = readonly [x: number, y: number];

export const AT_REST: Tilt = [0, 0];

/** The share of the well's width that the knob travels either way. */
const TRAVEL = 0.32;
const ARROWS: Readonly<Record<string, Tilt>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** From shares of full travel. Each axis has its own dead band, as on the board. */
export function tiltOf(x: number, y: number, deadBand: number): Tilt {
  const scale = (share: number): number => {
    const beyond = Math.min(Math.max(Math.abs(share) - deadBand, 0) / (1 - deadBand), 1);
    // Adding 0 turns -0 into 0.
    return Math.sign(share) * Math.round(beyond * STICK_RANGE) + 0;
  };
  return [scale(x), scale(y)];
}

const DRAG_DEAD_BAND = 0.06;

/** A stick that is dragged, or tilted with the arrow keys while it has the focus, and springs back. */
export class Stick {
  readonly element: HTMLElement;
  /** Undefined while nobody holds it. */
  held?: Tilt;

  private readonly knob = make("span", {});
  private readonly reading = make("small", {});
  private readonly arrows = new Set<string>();

  constructor(
    name: string,
    private readonly onMove: () => void,
  ) {
    const attributes = { role: "application", "aria-roledescription": "joystick", tabindex: "0" };
    const well = make("div", { ...attributes, class: "well", "aria-label": name }, this.knob);
    this.element = make("div", { class: "stick" }, well, this.reading);
    this.followPointer(well);
    this.followKeys(well);
    this.show(AT_REST);
  }

  show([x, y]: Tilt): void {
    const offset = (value: number): string => `${50 + (100 * TRAVEL * value) / STICK_RANGE}%`;
    Object.assign(this.knob.style, { left: offset(x), top: offset(-y) });
    this.knob.classList.toggle("down", x !== 0 || y !== 0);
    setText(this.reading, `${x}, ${y}`);
  }

  release(): void {
    this.arrows.clear();
    this.hold(undefined);
  }

  private hold(tilt?: Tilt): void {
    this.held = tilt;
    this.onMove();
  }

  private followPointer(well: HTMLElement): void {
    const drag = ({ clientX, clientY }: PointerEvent): void => {
      const { left, top, width } = well.getBoundingClientRect();
      const share = (offset: number): number => (offset / width - 0.5) / TRAVEL;
      this.hold(tiltOf(share(clientX - left), -share(clientY - top), DRAG_DEAD_BAND));
    };
    well.onpointerdown = (event) => {
      if (event.button !== 0) return;
      well.setPointerCapture(event.pointerId);
      drag(event);
    };
    well.onpointermove = (event) => {
      if (this.held && well.hasPointerCapture(event.pointerId)) drag(event);
    };
    well.onlostpointercapture = () => this.release();
    // A click must not take the arrow keys from the buttons, nor a long press open a menu.
    well.onmousedown = well.oncontextmenu = (event: Event) => event.preventDefault();
  }

  private followKeys(well: HTMLElement): void {
    well.onkeydown = well.onkeyup = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      if (event.type === "keyup") {
        this.arrows.delete(event.key);
      } else {
        event.stopPropagation();
        this.arrows.add(event.key);
      }
      const sum = (axis: 0 | 1): number =>
        [...this.arrows].reduce((all, key) => all + ARROWS[key][axis], 0);
      this.hold(this.arrows.size > 0 ? tiltOf(sum(0), sum(1), 0) : undefined);
    };
    well.onblur = () => this.release();
  }
}
