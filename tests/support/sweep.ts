/** `npm run test:full` sets it. */
export const IS_FULL = Boolean(process.env.FULL);

/** How far a sweep goes from one case to the next: by `sample`, or in a full run by 1. */
export const strideOf = (sample: number) => (IS_FULL ? 1 : sample);

/** One case in `stride`, by default only the first; or in a full run all of them. */
export const sampleOf = <Case>(cases: readonly Case[], stride = cases.length) =>
  cases.filter((_, at) => at % strideOf(stride) === 0);
