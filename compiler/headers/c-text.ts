// The pieces of generated C.

export type Macros = Record<string, string | number>;

export const hex = (value: number): string => `0x${(value >>> 0).toString(16).toUpperCase()}`;
export const list = (items: readonly (string | number)[]): string => `{${items.join(", ")}}`;

const words = (name: string): string[] => name.split(/[._]|(?<=[a-z])(?=[A-Z])/);
export const upperSnake = (name: string): string => words(name).join("_").toUpperCase();
export const lowerSnake = (name: string): string => words(name).join("_").toLowerCase();
export const pascal = (name: string): string =>
  words(name)
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join("");

export function header(source: string, macros: Macros, ...lines: string[]): string {
  return [
    `// Generated from ${source}.`,
    "#pragma once",
    "#include <stdint.h>",
    ...Object.entries(macros).map(([name, value]) => `#define ${name} ${value}`),
    ...lines,
    "",
  ].join("\n");
}
