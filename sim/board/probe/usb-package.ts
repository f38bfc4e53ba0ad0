// The probe as the package `usb` 3.1.0 shows it to Node, where that differs from WebUSB.
import type { VirtualStLink } from "./st-link.ts";
import { VirtualDevice } from "./usb.ts";

const DEFAULT_LIMIT_MS = 1000;

export interface PackageOptions {
  /** The system has chosen a configuration, as Linux does, and its drivers hold on to it. */
  isConfigured?: boolean;
  /** Its string descriptors take longer than the package's 100 ms. */
  hasSlowStrings?: boolean;
  /** How long each reply takes, by the computer's clock. */
  replyMs?: number;
}

class PackageDevice extends VirtualDevice {
  constructor(
    probe: VirtualStLink,
    private readonly options: PackageOptions,
  ) {
    super(probe);
    if (options.isConfigured) this.chosen = this.configurations[0];
  }

  override get configuration(): USBConfiguration {
    if (!this.chosen) throw new Error("configuration error: device is not configured");
    if (this.options.hasSlowStrings) throw new Error("getString error: transfer was cancelled");
    return this.chosen;
  }

  override async selectConfiguration(value: number): Promise<void> {
    if (this.options.isConfigured) throw new Error("selectConfiguration error: device is busy");
    return super.selectConfiguration(value);
  }

  override async transferIn(
    endpoint: number,
    length: number,
    limitMs = DEFAULT_LIMIT_MS,
  ): Promise<USBInTransferResult> {
    const { replyMs = 0 } = this.options;
    if (replyMs) await new Promise((resolve) => setTimeout(resolve, Math.min(replyMs, limitMs)));
    if (replyMs >= limitMs) throw new Error("transferIn error: Cancelled");
    const timer = setTimeout(() => this.cancelRead(), limitMs - replyMs);
    return super.transferIn(endpoint, length).finally(() => clearTimeout(timer));
  }
}

export function packageDeviceOf(probe: VirtualStLink, options: PackageOptions = {}): USBDevice {
  return new PackageDevice(probe, options) as Partial<USBDevice> as USBDevice;
}
