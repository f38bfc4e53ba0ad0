/** `npm run test:full` sets it. */
export const IS_FULL = Boolean(process.env.FULL);

/** How far a sweep goes from one case to the next: by `sample`, or in a full run by 1. */
export const strideOf = (sample: number) => (IS_FULL ? 1 : sample);
