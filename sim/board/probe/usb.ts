/// <reference types="w3c-web-usb" />
import { Violation } from "../violation.ts";
import { Unplugged, VENDOR_ID, type VirtualStLink } from "./st-link.ts";

const IN_ENDPOINT = 1;
const PACKET_BYTES = 64;
const VENDOR_CLASS = 0xff;

/** The part of WebUSB's device that a probe needs, with the errors that browsers give. */
export class VirtualDevice {
  readonly vendorId = VENDOR_ID;
  readonly manufacturerName = "STMicroelectronics";
  readonly productName = "STM32 STLink";
  readonly productId: number;
  readonly configurations: USBConfiguration[];
  /** As on macOS, where nothing has chosen one yet. */
  protected chosen: USBConfiguration | null = null;
  opened = false;
  private readonly debugInterface;
  /** Wakes the read that waits for a reply to a missed command. */
  private wakeReader?: (error?: Error) => void;

  constructor(private readonly probe: VirtualStLink) {
    const endpoints: USBEndpoint[] = [
      { endpointNumber: IN_ENDPOINT, direction: "in", type: "bulk", packetSize: PACKET_BYTES },
      // prettier-ignore
      { endpointNumber: probe.model.outEndpoint, direction: "out", type: "bulk", packetSize: PACKET_BYTES },
    ];
    const alternate: USBAlternateInterface = {
      alternateSetting: 0,
      interfaceClass: VENDOR_CLASS,
      interfaceSubclass: VENDOR_CLASS,
      interfaceProtocol: VENDOR_CLASS,
      interfaceName: null,
      endpoints,
    };
    this.productId = probe.model.productId;
    this.debugInterface = {
      interfaceNumber: 0,
      alternate,
      alternates: [alternate],
      claimed: false,
    };
    this.configurations = [
      { configurationValue: 1, configurationName: null, interfaces: [this.debugInterface] },
    ];
    probe.onUnplug = () => this.drop();
  }

  get configuration(): USBConfiguration | null {
    return this.chosen;
  }

  async open(): Promise<void> {
    this.checkPluggedIn();
    this.opened = true;
  }

  async close(): Promise<void> {
    this.checkPluggedIn();
    this.drop();
  }

  async reset(): Promise<void> {
    this.checkOpen();
    this.cancelRead();
    this.probe.resetUsb();
  }

  async selectConfiguration(value: number): Promise<void> {
    this.checkOpen();
    if (value !== 1) throw new DOMException("No such configuration.", "NotFoundError");
    this.chosen = this.configurations[0];
  }

  async claimInterface(number: number): Promise<void> {
    this.checkInterface(number);
    this.debugInterface.claimed = true;
  }

  async releaseInterface(number: number): Promise<void> {
    this.checkInterface(number);
    this.debugInterface.claimed = false;
  }

  async transferOut(endpoint: number, data: BufferSource): Promise<USBOutTransferResult> {
    const bytes = ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data);
    this.transfer(endpoint, this.probe.model.outEndpoint, () => this.probe.send(bytes));
    if (!this.probe.hasMissedCommand) this.wakeReader?.();
    return { status: "ok", bytesWritten: bytes.length };
  }

  async transferIn(endpoint: number, length: number): Promise<USBInTransferResult> {
    if (this.probe.hasMissedCommand) {
      await new Promise<void>((resolve, reject) => {
        this.wakeReader = (error) => (error ? reject(error) : resolve());
      });
    }
    const reply = this.transfer(endpoint, IN_ENDPOINT, () => this.probe.receive(length));
    return { status: "ok", data: new DataView(reply.buffer) };
  }

  private transfer<Result>(endpoint: number, wanted: number, action: () => Result): Result {
    this.checkOpen();
    if (!this.debugInterface.claimed) {
      throw new DOMException("The endpoint's interface is not claimed.", "NotFoundError");
    }
    if (endpoint !== wanted)
      throw new Violation(`The probe's endpoint is ${wanted}, not ${endpoint}`);
    try {
      return action();
    } catch (error) {
      if (!(error instanceof Unplugged)) throw error;
      throw new DOMException("A transfer error has occurred.", "NetworkError");
    }
  }

  protected cancelRead(): void {
    this.wakeReader?.(new DOMException("The transfer was cancelled.", "AbortError"));
  }

  private drop(): void {
    this.cancelRead();
    this.opened = this.debugInterface.claimed = false;
  }

  private checkPluggedIn(): void {
    if (this.probe.isPluggedIn) return;
    throw new DOMException("The device was disconnected.", "NotFoundError");
  }

  private checkOpen(): void {
    this.checkPluggedIn();
    if (!this.opened) throw new DOMException("The device is not open.", "InvalidStateError");
  }

  private checkInterface(number: number): void {
    this.checkOpen();
    if (!this.chosen) throw new DOMException("No configuration.", "InvalidStateError");
    if (number !== 0) throw new DOMException("No such interface.", "NotFoundError");
  }
}

/** The probe as WebUSB shows it. Control and isochronous transfers are left out. */
export function usbDeviceOf(probe: VirtualStLink): USBDevice {
  return new VirtualDevice(probe) as Partial<USBDevice> as USBDevice;
}
