// Puts a USB device that lives in the test's process into a page, or behind the package `usb`.
import { once } from "node:events";
import { join } from "node:path";
import { ONE_BUILD_FLAGS } from "../../cli/one-build.mjs";
import { BUILD } from "../../compiler/paths.ts";
import { USB_LIMIT_MS } from "../../probe/usb-link.ts";
import { start } from "../support/command.ts";

/** Answers the calls of `remoteUsb`. Bytes travel as Latin-1 text, which is far quicker than an array. */
function serve(devices) {
  return async (method, index, target, sent, heldBack) => {
    if (method === "list") {
      return { list: devices.map(({ vendorId, productId }) => ({ vendorId, productId })) };
    }
    try {
      for (const [endpoint, text] of heldBack) {
        await devices[index].transferOut(endpoint, Buffer.from(text, "latin1"));
      }
      const { data, ...result } = (await devices[index][method](target, sent)) ?? {};
      return { ...result, text: data && Buffer.from(data.buffer).toString("latin1") };
    } catch ({ name, message }) {
      return { error: { name, message } };
    }
  };
}

/** Runs on the other side, from its text. */
function remoteUsb(call, limitMs) {
  // This probe is as slow as the test's machine, so the driver must not give up on it.
  const { setTimeout } = globalThis;
  globalThis.setTimeout = (then, ms, ...args) =>
    setTimeout(then, ms === limitMs ? 100 * ms : ms, ...args);
  const methods = "open close reset selectConfiguration claimInterface releaseInterface transferIn";
  // What is written travels with the next call, which saves more than half of the round trips.
  const heldBack = [];
  const transferOut = async (endpoint, bytes) => {
    heldBack.push([endpoint, String.fromCharCode(...bytes)]);
    return { status: "ok", bytesWritten: bytes.length };
  };
  const forward = (method, index) => async (target, argument) => {
    const answer = call(method, index, target, argument, heldBack.splice(0));
    const { error, text = "", ...result } = await answer;
    // If a slow machine made the driver repeat a command meanwhile, the probe had not missed it.
    heldBack.length = 0;
    if (error) throw new DOMException(error.message, error.name);
    return {
      ...result,
      data: new DataView(Uint8Array.from(text, (one) => one.charCodeAt(0)).buffer),
    };
  };
  return async () =>
    (await call("list")).list.map((ids, index) => ({
      ...ids,
      transferOut,
      ...Object.fromEntries(methods.split(" ").map((method) => [method, forward(method, index)])),
    }));
}

/** As in Chromium, a device is listed only after it has been chosen in answer to a gesture. */
export async function plugIntoPage(page, devices) {
  // A flash is thousands of calls, for which Playwright's exposeFunction is slow.
  const session = await page.context().newCDPSession(page);
  const answer = serve(devices);
  session.on("Runtime.bindingCalled", async ({ payload }) => {
    const expression = `answerUsb(${JSON.stringify(await answer(...JSON.parse(payload)))})`;
    // A page that watches the board is still asking when its test ends.
    await session.send("Runtime.evaluate", { expression }).catch(() => undefined);
  });
  await session.send("Runtime.enable");
  await session.send("Runtime.addBinding", { name: "callUsb" });
  await page.addInitScript(`{
    const list = (${remoteUsb})((...args) => new Promise((resolve) => {
      window.answerUsb = resolve;
      callUsb(JSON.stringify(args));
    }), ${USB_LIMIT_MS});
    window.timesAsked = 0;
    const usb = {
      getDevices: async () => (timesAsked > 0 ? list() : []),
      async requestDevice({ filters }) {
        if (!navigator.userActivation.isActive) throw new DOMException("No gesture", "SecurityError");
        timesAsked++;
        const device = (await list()).find((ids) =>
          filters.some(({ vendorId, productId }) => vendorId === ids.vendorId && productId === ids.productId));
        if (device) return device;
        throw new DOMException("No device selected.", "NotFoundError");
      },
    };
    Object.defineProperty(navigator, "usb", { value: usb });
  }`);
  await page.reload();
}

const moduleUrl = (source) => `data:text/javascript,${encodeURIComponent(source)}`;

const USB_OVER_IPC = `
  const call = (...args) => new Promise((resolve) => process.once("message", resolve).send(args));
  export class WebUSB { getDevices = (${remoteUsb})(call, ${USB_LIMIT_MS}); }`;

export const runFlash = (args, options) => runWithUsb(["flash", ...args], options);

/** Runs `rdc-tetris`, with these devices plugged in or with this source for the package. */
export async function runWithUsb(
  args,
  { devices = [], usbPackage = USB_OVER_IPC, onStart, ...options },
) {
  const hooks = `export const resolve = (name, context, next) =>
    next(name === "usb" ? ${JSON.stringify(moduleUrl(usbPackage))} : name, context);`;
  const register = `import { register } from "node:module"; register(${JSON.stringify(moduleUrl(hooks))});`;
  const { child, printed } = start(
    process.execPath,
    // With these flags the command does not restart, which would lose the channel to the devices.
    [...ONE_BUILD_FLAGS, "--import", moduleUrl(register), join(BUILD, "cli.js"), ...args],
    { ...options, stdio: ["ignore", "pipe", "pipe", "ipc"] },
  );
  onStart?.({ child, printed });
  const answer = serve(devices);
  child.on("message", async (call) => child.send(await answer(...call)));
  const [status] = await once(child, "close");
  return { status, ...printed };
}
