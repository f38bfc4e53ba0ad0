import type { Board, Pin } from "../../../boards/board.ts";
import type { Chip } from "../chip/chip.ts";
import type { Gpio, Level } from "../chip/gpio.ts";
import type { Part } from "../chip/peripheral.ts";
import { megahertz } from "../chip/rcc.ts";
import { SPI_PINS } from "../chip/spi.ts";
import { Panel } from "../panel/panel.ts";
import { Violation } from "../violation.ts";
import { Controls } from "./controls.ts";
import { Pins } from "./pins.ts";
import { Terminal } from "./terminal.ts";

/** Port C's three pins are fed through the backup domain's switch. */
const PORT_C_MAX_HZ = 2e6;

/** The carrier board: what each pin is connected to, and what that asks of the pin. */
export class Wiring {
  readonly controls: Controls;
  readonly panel: Panel;
  readonly terminal = new Terminal();
  readonly parts: readonly Part[];
  private readonly pins: Pins;

  constructor(
    private readonly chip: Chip,
    private readonly board: Board,
  ) {
    this.pins = new Pins(chip.ports);
    this.controls = new Controls(board, this.pins, chip.afio, chip.time);
    this.panel = new Panel(board.panel);
    this.parts = [this.controls, this.panel, this.terminal];
    for (const port of chip.ports) {
      port.onConfigure = () => this.checkModes(port);
      port.readPins = () => this.controls.readPort(port);
    }
    chip.onPowerOn = () => this.panel.powerOn(chip.noise.draw(), chip.time.now);
    chip.onStop = () => this.terminal.cutOff(chip.time.now);
    chip.onPinChange = () => {
      this.controls.followPullUps();
      this.updatePanel();
    };
    chip.spi.beforeSending = () => this.checkPanelPins();
    chip.spi.onByte = (byte, start, end) => this.panel.receive(byte, start, end);
    chip.usart.beforeSending = () => this.checkUartPin("tx");
    chip.usart.beforeReceiving = () => this.checkUartPin("rx");
    chip.usart.onByte = (byte, _start, end) => this.terminal.receive(byte, end);
    chip.adc.readChannel = (channel) => this.controls.readChannel(channel);
  }

  level(pin: Pin): Level {
    return this.pins.get(pin).level;
  }

  private checkModes(port: Gpio): void {
    const { tft, leds = [], uart, buttons, limitSwitches = [] } = this.board;
    const outputs = [...Object.values(tft), ...leds, uart.tx];
    const used = [...outputs, ...buttons, ...limitSwitches];
    for (const wire of this.pins.all.filter((wire) => wire.port === port)) {
      const { pin, mode, outputHz } = wire;
      if (port.letter === "C" && !used.includes(pin) && mode !== "floating") {
        throw new Violation(`GPIOC must be left alone at ${pin}: LEDs or a crystal may load it`);
      }
      if (port.letter === "C" && outputHz > PORT_C_MAX_HZ) {
        throw new Violation(`Wrong pin mode: ${pin} is driven past ${megahertz(PORT_C_MAX_HZ)}`);
      }
      if (outputHz > 0 && !outputs.includes(pin)) {
        throw new Violation(`Wrong pin mode: ${pin} is driven, but is no output on this board`);
      }
    }
  }

  private checkPanelPins(): void {
    const { pins } = this;
    const { tft } = this.board;
    const { spi } = this.chip;
    spi.checkRate(this.panel.model.maxHz);
    for (const signal of ["clock", "data"] as const) {
      if (tft[signal] !== SPI_PINS[signal]) {
        throw new Violation(
          `The TFT's ${signal} is on ${tft[signal]}, but SPI1's is on ${SPI_PINS[signal]}`,
        );
      }
    }
    pins.get(tft.clock).require("TFT clock", "alternate", spi.hz);
    pins.get(tft.data).require("TFT data", "alternate", spi.hz);
    pins.get(tft.dataCommand).require("TFT D/C", "output");
    pins.get(tft.chipSelect).require("TFT CS", "output");
    pins.get(tft.reset).require("TFT reset", "output");
  }

  private checkUartPin(signal: "tx" | "rx"): void {
    const { afio } = this.chip;
    const wanted = this.board.uart[signal];
    const actual = afio.uartPins[signal];
    if (actual !== wanted) {
      const remap = afio.isUartRemapped ? "remapped" : "not remapped";
      const verb = signal === "tx" ? "sends" : "receives";
      throw new Violation(`USART1 is ${remap}: it ${verb} on ${actual}, not ${wanted}`);
    }
    // With nothing plugged in, a floating RX would read noise as bytes.
    if (signal === "rx") this.pins.get(wanted).require("UART RX", "pulled up");
    else this.pins.get(wanted).require("UART TX", "alternate");
  }

  private updatePanel(): void {
    const { spi, time } = this.chip;
    const { reset, dataCommand, chipSelect, backlight } = this.board.tft;
    const levels = {
      reset: this.level(reset),
      dataCommand: this.level(dataCommand),
      chipSelect: this.level(chipSelect),
      backlight: this.level(backlight),
    };
    this.panel.setPins(levels, time.now, time.now < spi.idleAt);
  }
}
