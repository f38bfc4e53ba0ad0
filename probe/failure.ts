/** Why work through the probe failed, in the order of how far it got. */
export const CAUSES = [
  "no-usb-package",
  "no-probe",
  "broken-install",
  "unknown",
  "other-probe",
  "probe-busy",
  "no-access",
  "no-driver",
  "old-firmware",
  "probe-silent",
  "no-chip",
  "no-power",
  "no-halt",
  "wrong-chip",
  "no-room",
  "lost-probe",
  "lost-chip",
  "erase-failed",
  "write-failed",
  "mismatch",
  "protected",
  "no-log",
  "probe-gone",
  "board-gone",
] as const;

export type Cause = (typeof CAUSES)[number];

/** The message is what was seen, and `reason` what it is taken to mean. */
export class FlashFailure extends Error {
  constructor(
    readonly reason: Cause,
    message: string,
  ) {
    super(message);
  }
}

export function hex(value: number, digits = 8): string {
  return `0x${value.toString(16).toUpperCase().padStart(digits, "0")}`;
}
