import { UserError } from "../user-error.ts";

/** The cart asks for something that the chip's executor cannot do. */
export class Refusal extends UserError {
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
