export let count = 7;
export let depth = 0;

export function dig(): void {
  depth += count++;
}
