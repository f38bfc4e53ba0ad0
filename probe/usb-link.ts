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
    private readonly device: USBDevice,
    private readonly outEndpoint: number,
  ) {}

  static async open(device: USBDevice): Promise<UsbLink> {
    const outEndpoint = OUT_ENDPOINTS.get(device.productId);
    if (!outEndpoint) {
      throw new FlashFailure("other-probe", `The probe is 0483:${device.productId.toString(16)}.`);
    }
    const link = new UsbLink(device, outEndpoint);
    try {
      await inTime(device.open());
      if (!device.configuration) await inTime(device.selectConfiguration(1));
      await inTime(device.claimInterface(DEBUG_INTERFACE));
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

  async send(bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    const { bytesWritten } = await this.finish(this.device.transferOut(this.outEndpoint, bytes));
    if (bytesWritten !== bytes.length) {
      throw this.fail(`The probe took ${bytesWritten} bytes of ${bytes.length}.`);
    }
    this.sent++;
  }

  async receive(length: number): Promise<DataView> {
    const { data } = await this.finish(this.device.transferIn(IN_ENDPOINT, length));
    if (data?.byteLength !== length) {
      throw this.fail(`The probe gave ${data?.byteLength ?? 0} bytes in place of ${length}.`);
    }
    this.hasAnswered = true;
    return data;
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
