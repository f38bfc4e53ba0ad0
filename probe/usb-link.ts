// The ST-Link as a USB device: finding it, opening it, and moving bytes within a time limit.
import { type Cause, FlashFailure } from "./failure.ts";

const ST = 0x0483;
/** The OUT endpoint of each product: the V2, and the V2-1 with and without its disk. */
const OUT_ENDPOINTS: ReadonlyMap<number, number> = new Map([
  [0x3748, 2],
  [0x374b, 1],
  [0x3752, 1],
]);
/** The V1, and the V3s. */
const OTHER_MODELS = [0x3744, 0x374d, 0x374e, 0x374f, 0x3753, 0x3754, 0x3755, 0x3757];
const IN_ENDPOINT = 1;
const DEBUG_INTERFACE = 0;
export const USB_LIMIT_MS = 3000;
/** A probe answers within milliseconds, so by now it has missed the command. */
const MISSED_AFTER_MS = 2000;
const RESET_MS = 1000;

/** The package `usb` gives up after 1 s unless it is told otherwise. A browser ignores the limit. */
interface Device extends USBDevice {
  transferIn(endpoint: number, length: number, limitMs?: number): Promise<USBInTransferResult>;
  transferOut(
    endpoint: number,
    data: BufferSource,
    limitMs?: number,
  ): Promise<USBOutTransferResult>;
}

/** Every ST-Link, so that a model which the driver does not know is named and not just missed. */
export const PROBE_FILTERS: USBDeviceFilter[] = [...OUT_ENDPOINTS.keys(), ...OTHER_MODELS].map(
  (productId) => ({ vendorId: ST, productId }),
);

/** The ST-Links among the devices. */
export function probesAmong(devices: readonly USBDevice[]): USBDevice[] {
  return PROBE_FILTERS.flatMap(({ vendorId, productId }) =>
    devices.filter((device) => device.vendorId === vendorId && device.productId === productId),
  );
}

export class UsbLink {
  /** Transfers to the probe so far. */
  sent = 0;
  /** After a failed transfer, the probe may take the next command for data. */
  isBroken = false;
  private hasAnswered = false;

  private constructor(
    private readonly device: Device,
    private readonly outEndpoint: number,
  ) {}

  static async open(device: USBDevice): Promise<UsbLink> {
    const outEndpoint = OUT_ENDPOINTS.get(device.productId);
    if (!outEndpoint) {
      throw new FlashFailure("other-probe", `The probe is 0483:${device.productId.toString(16)}.`);
    }
    const link = new UsbLink(device, outEndpoint);
    try {
      await link.claim();
    } catch (error) {
      await link.close();
      const { message } = error as Error;
      throw new FlashFailure(whyNotOpened(message), message);
    }
    return link;
  }

  /** Never fails: the probe may be gone. */
  async close(): Promise<void> {
    const { device } = this;
    await inTime(device.releaseInterface(DEBUG_INTERFACE)).catch(() => undefined);
    await inTime(device.close()).catch(() => undefined);
  }

  /**
   * Sends the first command and gives its reply. A probe may miss it after another program has used
   * it, above all on a Mac. So it is repeated, and then the probe is reset, as OpenOCD does.
   */
  async greet(command: Uint8Array<ArrayBuffer>, replyBytes: number): Promise<DataView> {
    try {
      return await this.askInsistently(command, replyBytes);
    } catch (error) {
      await this.reset().catch(() => Promise.reject(error));
      return this.askInsistently(command, replyBytes);
    }
  }

  async send(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    const { bytesWritten } = await this.finish(
      this.device.transferOut(this.outEndpoint, bytes, USB_LIMIT_MS),
    );
    if (bytesWritten !== bytes.length) {
      throw this.fail(`The probe took ${bytesWritten} bytes of ${bytes.length}.`);
    }
    this.sent++;
  }

  async receive(length: number): Promise<DataView> {
    const { data } = await this.finish(this.device.transferIn(IN_ENDPOINT, length, USB_LIMIT_MS));
    if (data?.byteLength !== length) {
      throw this.fail(`The probe gave ${data?.byteLength ?? 0} bytes in place of ${length}.`);
    }
    this.hasAnswered = true;
    return data;
  }

  private async claim(): Promise<void> {
    const { device } = this;
    await inTime(device.open());
    // It may have one after all, and refuse. If it has none, the claim fails.
    if (!isConfigured(device)) await inTime(device.selectConfiguration(1)).catch(() => undefined);
    await inTime(device.claimInterface(DEBUG_INTERFACE));
  }

  /** WebUSB cannot cancel a read, so the one read waits for the reply to either command. */
  private async askInsistently(
    command: Uint8Array<ArrayBuffer>,
    replyBytes: number,
  ): Promise<DataView> {
    await this.send(command);
    const repeat = (): void => {
      // The probe has not counted the one that it missed.
      this.sent--;
      this.send(command).catch(() => undefined);
    };
    const timer = setTimeout(repeat, MISSED_AFTER_MS);
    return this.receive(replyBytes).finally(() => clearTimeout(timer));
  }

  /** Windows cannot reset a device. There it is only closed and opened again. */
  private async reset(): Promise<void> {
    const { device } = this;
    await inTime(device.releaseInterface(DEBUG_INTERFACE)).catch(() => undefined);
    await inTime(device.reset()).then(
      () => sleep(RESET_MS),
      () => undefined,
    );
    await inTime(device.close()).catch(() => undefined);
    await this.claim();
    this.sent = 0;
    this.isBroken = false;
  }

  private async finish<Result extends { status?: USBTransferStatus }>(
    transfer: Promise<Result>,
  ): Promise<Result> {
    const result = await inTime(transfer).catch(({ message }: Error) => {
      throw this.fail(message);
    });
    if (result.status !== "ok") throw this.fail(`A USB transfer ended in a ${result.status}.`);
    return result;
  }

  private fail(message: string): FlashFailure {
    this.isBroken = true;
    return new FlashFailure(this.hasAnswered ? "lost-probe" : "probe-silent", message);
  }
}

/** The package `usb` throws where WebUSB gives null, and also if the probe is slow to name itself. */
function isConfigured(device: USBDevice): boolean {
  try {
    return Boolean(device.configuration);
  } catch {
    return false;
  }
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** By the words of Chromium and of the `usb` package. */
function whyNotOpened(message: string): Cause {
  if (/driver/i.test(message)) return "no-driver";
  if (/disconnected|not found|no such device/i.test(message)) return "no-probe";
  if (/denied|permission/i.test(message)) return "no-access";
  if (/claim|busy|exclusive/i.test(message)) return "probe-busy";
  return "probe-silent";
}

/** WebUSB has no time limits of its own. */
function inTime<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error(`No answer over USB in ${USB_LIMIT_MS} ms.`));
    const timer = setTimeout(giveUp, USB_LIMIT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
