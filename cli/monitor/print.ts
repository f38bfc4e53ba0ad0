/** Prints text after the game's time, as in `   1.250 s  hello`. */
export function printAt(step: number, text: string): void {
  const time = `${(step / 1000).toFixed(3).padStart(8)} s  `;
  console.log(time + text.replaceAll("\n", `\n${" ".repeat(time.length)}`));
}
