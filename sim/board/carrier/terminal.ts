import type { Part } from "../chip/peripheral.ts";

/** The far end of the UART. */
export class Terminal implements Part {
  state = { text: "", arrivals: [0, 0] };

  receive(byte: number, at: number): void {
    this.state.text += String.fromCharCode(byte);
    // Only two bytes can be on their way: one in each of the UART's registers.
    this.state.arrivals = [this.state.arrivals[1], at];
  }

  textAt(time: number): string {
    const { text, arrivals } = this.state;
    return text.slice(0, text.length - arrivals.filter((at) => at > time).length);
  }

  /** Loses the bytes that have not arrived. */
  cutOff(time: number): void {
    this.state = { text: this.textAt(time), arrivals: [0, 0] };
  }
}
