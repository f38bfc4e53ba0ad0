import { UserError } from "../../compiler/user-error.ts";

/** The firmware did something that the real board would not forgive, or that is not modelled. */
export class Violation extends UserError {}
