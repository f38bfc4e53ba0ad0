import type { Board, Pin } from "../../../boards/board.ts";
import type { Chip } from "../chip/chip.ts";
import type { Gpio, Level, PinMode } from "../chip/gpio.ts";
import type { Part } from "../chip/peripheral.ts";
import { megahertz } from "../chip/rcc.ts";
import { Panel } from "../panel/panel.ts";
import { Violation } from "../violation.ts";
import { Terminal } from "./terminal.ts";

const PINS_PER_PORT = 16;
/** The buttons' capacitors read as presses for about 5 ms; this leaves a margin. */
const BUTTON_SETTLE_MS = 20;
const STICK_AT_REST = 2048;

interface Wire {
  pin: Pin;
  port: Gpio;
  bit: number;
}

/** The carrier board: what each pin is connected to, and what that asks of the pin. */
export class Wiring implements Part {
  state = { pressed: 0, pulledUpAt: [] as number[] };
  readonly panel: Panel;
  readonly terminal = new Terminal();
  private readonly wires = new Map<Pin, Wire>();
  private readonly buttons: Wire[];

  constructor(
    private readonly chip: Chip,
    private readonly board: Board,
  ) {
    this.panel = new Panel(board.panel);
    for (const port of chip.ports) {
      for (let bit = 0; bit < PINS_PER_PORT; bit++) {
        const pin: Pin = `P${port.letter}${bit}`;
        this.wires.set(pin, { pin, port, bit });
      }
      port.onConfigure = () => this.checkOutputs(port);
      port.readPins = () => this.readPort(port);
    }
    this.buttons = board.buttons.map((pin) => this.wire(pin));
    chip.onPowerOn = () => this.panel.powerOn(chip.noise.draw(), chip.time.now);
    chip.onStop = () => this.terminal.cutOff(chip.time.now);
    chip.onPinChange = () => this.update();
    chip.spi.beforeSending = () => this.checkPanelPins();
    chip.spi.onByte = (byte, start, end) => this.panel.receive(byte, start, end);
    chip.usart.beforeSending = () => this.checkTerminalPin();
    chip.usart.onByte = (byte, _start, end) => this.terminal.receive(byte, end);
    chip.adc.readChannel = (channel) => this.readStick(channel);
  }

  level(pin: Pin): Level {
    const { port, bit } = this.wire(pin);
    if (port.mode(bit) !== "output") return undefined;
    return port.isHigh(bit) ? "high" : "low";
  }

  /** Fails unless the pin has this mode and is set to drive a signal this fast. */
  private require(pin: Pin, role: string, wanted: PinMode, hz = 0): void {
    const { port, bit } = this.wire(pin);
    const mode = port.mode(bit);
    if (mode !== wanted) {
      throw new Violation(`Wrong pin mode: ${role} (${pin}) is ${mode}, not ${wanted}`);
    }
    if (port.outputHz(bit) < hz) {
      throw new Violation(`Wrong pin mode: ${role} (${pin}) is too slow for ${megahertz(hz)}`);
    }
  }

  private checkOutputs(port: Gpio): void {
    const { tft, leds = [], uart } = this.board;
    const outputs = [...Object.values(tft), ...leds, uart.tx];
    for (const wire of this.wires.values()) {
      if (wire.port === port && port.outputHz(wire.bit) > 0 && !outputs.includes(wire.pin)) {
        throw new Violation(
          `Wrong pin mode: ${wire.pin} is driven, but is no output on this board`,
        );
      }
    }
  }

  private checkPanelPins(): void {
    const { tft } = this.board;
    const { spi } = this.chip;
    spi.checkRate(this.panel.model.maxHz);
    this.require(tft.clock, "TFT clock", "alternate", spi.hz);
    this.require(tft.data, "TFT data", "alternate", spi.hz);
    this.require(tft.dataCommand, "TFT D/C", "output");
    this.require(tft.chipSelect, "TFT CS", "output");
    this.require(tft.reset, "TFT reset", "output");
  }

  private checkTerminalPin(): void {
    const { tx } = this.board.uart;
    const { uartTx } = this.chip.afio;
    if (uartTx !== tx) {
      throw new Violation(`USART1 is not remapped: it sends on ${uartTx}, not ${tx}`);
    }
    this.require(tx, "UART TX", "alternate");
  }

  private readStick(channel: number): number {
    const pin: Pin = `PA${channel}`;
    if (!this.board.joystickAxes?.includes(pin)) {
      throw new Violation(`ADC channel ${channel} is no joystick axis`);
    }
    this.require(pin, "a joystick axis", "analogue");
    return STICK_AT_REST;
  }

  /** Passes a change of any pin on to what it is connected to. */
  private update(): void {
    const { afio, spi, time } = this.chip;
    const { pulledUpAt } = this.state;
    const { now } = time;
    this.buttons.forEach(({ pin, port, bit }, index) => {
      const isPulledUp = port.mode(bit) === "pulled up" && !afio.isOnJtag(pin);
      pulledUpAt[index] = isPulledUp ? Math.min(pulledUpAt[index], now) : Infinity;
    });
    const { reset, dataCommand, chipSelect, backlight } = this.board.tft;
    const levels = {
      reset: this.level(reset),
      dataCommand: this.level(dataCommand),
      chipSelect: this.level(chipSelect),
      backlight: this.level(backlight),
    };
    this.panel.setPins(levels, now, now < spi.idleAt);
  }

  private readPort(port: Gpio): number {
    let levels = port.state.odr;
    this.buttons.forEach((wire, index) => {
      if (wire.port !== port) return;
      if (this.chip.time.now < this.state.pulledUpAt[index] + BUTTON_SETTLE_MS) this.refuse(index);
      if ((this.state.pressed >> index) & 1) levels &= ~(1 << wire.bit);
    });
    return levels;
  }

  private refuse(index: number): never {
    const { pin } = this.buttons[index];
    const name = `Button${index + 1}`;
    if (this.chip.afio.isOnJtag(pin)) throw new Violation(`${name} (${pin}) is still on JTAG`);
    this.require(pin, name, "pulled up");
    throw new Violation(
      `${name} is read within ${BUTTON_SETTLE_MS} ms of its pull-up coming on, and may seem pressed`,
    );
  }

  private wire(pin: Pin): Wire {
    const wire = this.wires.get(pin);
    if (!wire) throw new Violation(`${pin} is not modelled`);
    return wire;
  }
}
