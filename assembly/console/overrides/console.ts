// The console has one log, so every level writes to it.

// eslint-disable-next-line @typescript-eslint/no-namespace -- The standard library has it so.
export namespace console {
  export function assert<T>(holds: T, text: string = ""): void {
    if (!holds) console.log(text || "Assertion failed");
  }
  export function debug(text: string = ""): void {
    console.log(text);
  }
  export function info(text: string = ""): void {
    console.log(text);
  }
  export function warn(text: string = ""): void {
    console.log(text);
  }
  export function error(text: string = ""): void {
    console.log(text);
  }
}
