// Typed arrays: adds up the primes below 600, which it finds in a Uint8Array.
const isCrossedOut = new Uint8Array(600);
let result = 0;

export function step(): i32 {
  isCrossedOut.fill(0);
  for (let n = 2; n < isCrossedOut.length; n++) {
    if (isCrossedOut[n]) continue;
    result += n;
    for (let multiple = n * n; multiple < isCrossedOut.length; multiple += n) {
      isCrossedOut[multiple] = 1;
    }
  }
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
