// The standard `trace` is an import that takes floats. This one logs, and each number keeps its
// type. One that is left out is a `bool`, for which no code is compiled.

export function trace<A = bool, B = bool, C = bool, D = bool, E = bool>(
  message: string,
  count: i32 = 0,
  a: A = false,
  b: B = false,
  c: C = false,
  d: D = false,
  e: E = false,
): void {
  if (!isBoolean<A>() && count > 0) message += " " + a.toString();
  if (!isBoolean<B>() && count > 1) message += ", " + b.toString();
  if (!isBoolean<C>() && count > 2) message += ", " + c.toString();
  if (!isBoolean<D>() && count > 3) message += ", " + d.toString();
  if (!isBoolean<E>() && count > 4) message += ", " + e.toString();
  console.log(message);
}
