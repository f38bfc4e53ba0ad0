/**
 * How the ADC's reading of an axis becomes its value, from -100 to 100. These are the nominal
 * figures of the controller's sticks. Y reads lower as it is pushed up.
 */
export const STICK = {
  centre: 2048,
  /** A reading this near the centre is 0. */
  deadBand: 120,
  /** Beyond the dead band, every so many counts are one more. */
  countsPerUnit: 19,
} as const;

/** The reading in the middle of those that give this value. The odd axes are the Ys. */
export function readingOf(axis: number, value: number): number {
  const counts = STICK.deadBand + Math.round((Math.abs(value) - 0.5) * STICK.countsPerUnit);
  return STICK.centre + Math.sign(axis % 2 ? -value : value) * counts;
}
