// A serial port behind the page's navigator.serial, whose far end the test holds.

/** Runs in the page. Its streams end and fail as the Web Serial specification says. */
export function installSerial() {
  const far = { written: "", opened: [], refusal: undefined, isOpen: false, isPluggedIn: true };
  let readable, writable, incoming;

  const port = {
    async open(options) {
      if (far.isOpen) throw new DOMException("The port is already open.", "InvalidStateError");
      far.opened.push(options);
      far.isOpen = far.isPluggedIn = true;
      writable = new WritableStream({
        write: (bytes) => void (far.written += String.fromCharCode(...bytes)),
      });
    },
    async close() {
      if (readable?.locked || writable.locked) throw new TypeError("Cannot close a locked stream.");
      far.isOpen = false;
      readable = undefined;
    },
    get readable() {
      if (!far.isOpen || !far.isPluggedIn) return null;
      return (readable ??= new ReadableStream({
        start: (controller) => (incoming = controller),
        cancel: () => (readable = undefined),
      }));
    },
    get writable() {
      return writable;
    },
  };

  const settle = () => scheduler.postTask(() => undefined);

  far.fail = (name) => {
    far.isPluggedIn = name !== "NetworkError";
    readable = undefined;
    incoming.error(new DOMException("The stream failed.", name));
    return settle();
  };

  /** Sends Latin-1 text to the page, lets time pass, and gives what the page has written. */
  far.exchange = async (text, ms, hz) => {
    if (text && readable) incoming.enqueue(Uint8Array.from(text, (one) => one.charCodeAt(0)));
    await settle();
    window.pass(ms, hz);
    await settle();
    const { written } = far;
    far.written = "";
    return written;
  };

  async function requestPort() {
    if (far.refusal) throw new DOMException(...far.refusal);
    return port;
  }
  Object.defineProperty(navigator, "serial", { value: { requestPort } });
  window.far = far;
}

export function exchange({ page }, text, ms, hz = 60) {
  return page.evaluate((args) => window.far.exchange(...args), [text, ms, hz]);
}
