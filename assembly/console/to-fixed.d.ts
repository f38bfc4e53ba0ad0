/** The compiler finds this in overrides/number.ts, for f32 and f64. */
interface Number {
  /** With so many decimals, rounded as in JavaScript: `volts.toFixed(2)` gives "11.87". */
  toFixed(decimals?: i32): string;
}
