/** A failure that the user can mend. Its message is shown as it is, without a stack trace. */
export class UserError extends Error {}
