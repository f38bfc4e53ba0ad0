// A real serial port, through Web Serial.

const BAUD_RATE = 115_200;
/** About a second on the wire. A port that has stalled loses what comes after, as a cut wire does. */
const MOST_WAITING_BYTES = BAUD_RATE / 10;
/** How long a disconnection waits for the last bytes to leave. */
const DRAINING_MS = 1500;

export type PortState = "unsupported" | "closed" | "opening" | "open" | "refused" | "lost";

export class Port {
  state: PortState = navigator.serial ? "closed" : "unsupported";
  /** The browser's own words, when the port was refused. */
  detail = "";

  /** Called before a disconnection, while bytes can still be sent. */
  beforeDisconnect?: () => void;

  private reader?: ReadableStreamDefaultReader<Uint8Array>;
  private writer?: WritableStreamDefaultWriter<Uint8Array>;
  private waitingBytes = 0;
  private isClosing = false;

  constructor(
    private readonly onReceive: (bytes: Uint8Array) => void,
    private readonly onChange: () => void,
  ) {}

  /** Asks the user for a port, and ends when that is closed or lost. */
  async connect(): Promise<void> {
    let port: SerialPort;
    this.become("opening");
    try {
      port = await navigator.serial.requestPort();
      await port.open({ baudRate: BAUD_RATE, bufferSize: MOST_WAITING_BYTES });
    } catch (error) {
      const { name, message } = error as Error;
      this.detail = message;
      // The first is the chooser, closed with no choice.
      return this.become(name === "NotFoundError" ? "closed" : "refused");
    }

    const writer = (this.writer = port.writable!.getWriter());
    this.isClosing = false;
    this.become("open");
    await this.read(port);

    this.writer = undefined;
    if (this.isClosing) {
      const timeUp = new Promise((resolve) => setTimeout(resolve, DRAINING_MS));
      await Promise.race([writer.close().catch(() => undefined), timeUp]);
    }
    await writer.abort().catch(() => undefined);
    writer.releaseLock();
    await port.close().catch(() => undefined);
    this.become(this.isClosing ? "closed" : "lost");
  }

  disconnect(): void {
    this.beforeDisconnect?.();
    this.isClosing = true;
    void this.reader?.cancel().catch(() => undefined);
  }

  send(bytes: Uint8Array): void {
    if (this.waitingBytes <= MOST_WAITING_BYTES) this.sendWithoutFail(bytes);
  }

  /** Queues the bytes however many wait already. */
  sendWithoutFail(bytes: Uint8Array): void {
    if (!this.writer || this.isClosing) return;
    this.waitingBytes += bytes.length;
    void this.writer
      .write(bytes)
      .catch(() => this.reader?.cancel())
      .catch(() => undefined)
      .finally(() => (this.waitingBytes -= bytes.length));
  }

  /** After noise on the wire the port has a new stream, and after it is unplugged it has none. */
  private async read(port: SerialPort): Promise<void> {
    while (port.readable && !this.isClosing) {
      const reader = (this.reader = port.readable.getReader());
      let result: ReadableStreamReadResult<Uint8Array> | undefined;
      while ((result = await reader.read().catch(() => undefined))?.value)
        this.onReceive(result.value);
      reader.releaseLock();
      if (result?.done) return;
    }
  }

  private become(state: PortState): void {
    this.state = state;
    this.onChange();
  }
}
