// The README's drawing of the controller, with each button's job in Tetris.
import { BUTTON_PLACES } from "../../boards/index.ts";

/** Button1 first. */
const JOBS = [
  [],
  ["turn left"],
  ["turn right", "hold: menu"],
  ["pause", "hold: replace"],
  ["down", "hold: hard drop"],
  ["left"],
  ["right"],
  [],
];

export function controllerPicture(): string {
  const buttons = BUTTON_PLACES.flatMap(({ side, direction, column, row }, index) => {
    const [x, y] = [(side === "left" ? 52 : 416) + 66 * column, 76 + 46 * row];
    const jobs = JOBS[index];
    const top = direction === "north" ? y - 15 - 15 * jobs.length : y + 38;
    return [
      `<circle cx="${x}" cy="${y}" r="22" fill="#dfe5f0"/>`,
      `<text x="${x}" y="${y + 8}" font-size="22" font-weight="bold" fill="#141b2e">${index + 1}</text>`,
      ...jobs.map((job, line) => `<text x="${x}" y="${top + 15 * line}">${job}</text>`),
    ];
  });
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="240" viewBox="0 0 600 240" font-family="sans-serif" font-size="13" text-anchor="middle" fill="#e9eef7">',
    '<rect width="600" height="240" rx="32" fill="#232f4f"/>',
    '<rect x="236" y="40" width="128" height="160" rx="4" fill="#000"/>',
    '<text x="300" y="126" font-size="18" fill="#3fd8e8">TETRIS</text>',
    ...buttons,
    "</svg>\n",
  ].join("\n");
}
