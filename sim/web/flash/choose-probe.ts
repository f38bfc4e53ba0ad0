import { FlashFailure } from "../../../probe/failure.ts";
import { PROBE_FILTERS, probesAmong } from "../../../probe/usb-link.ts";

/** Call it just after a click. The browser's chooser is left out when it is clear which probe is meant. */
export async function chooseProbe(): Promise<USBDevice> {
  const allowed = probesAmong(await navigator.usb.getDevices());
  if (allowed.length === 1) return allowed[0];
  return navigator.usb.requestDevice({ filters: PROBE_FILTERS }).catch((error: Error) => {
    throw error.name === "NotFoundError"
      ? new FlashFailure("no-probe", "No probe was chosen.")
      : error;
  });
}
