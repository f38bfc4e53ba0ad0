import { UserError } from "../user-error.ts";

/** The cart asks for something that the chip's executor cannot do. */
export class Refusal extends UserError {
  /** What else was refused in the same stage. */
  others: Refusal[] = [];

  constructor(
    readonly functionName: string,
    readonly reason: string,
    /** Where in the Wasm, and then each call on one way there from an export. */
    readonly wasmOffsets: number[],
  ) {
    super(`The wasm3 port cannot express ${functionName}: ${reason}.`);
  }
}

export function refuse(functionName: string, reason: string, wasmOffsets: number[] = []): never {
  throw new Refusal(functionName, reason, wasmOffsets);
}

/** Returns only if there are none. */
export function refuseAll([first, ...others]: Refusal[]): void {
  if (first) throw Object.assign(first, { others });
}
