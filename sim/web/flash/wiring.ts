// The picture of the wires between the probe and the Blue Pill.

/** In the order of the Blue Pill's header, after its supply pin. */
const WIRES = [
  { pin: "SWDIO", colour: "#f8e000" },
  { pin: "SWCLK", colour: "#28d838" },
  { pin: "GND", colour: "#a0b0c8" },
];

const DESCRIPTION =
  "Wiring: the ST-Link's SWDIO, SWCLK and GND go to the pins of the same names on the Blue Pill's " +
  "four-pin header. Its fourth pin stays free: the controller takes no power from the probe.";

const rowY = (row: number): number => 44 + 25 * row;

const probePin = (name: string, y: number): string =>
  `<text x="116" y="${y + 4}" text-anchor="end">${name}</text>
   <path class="pin" d="M122 ${y}h14"/>`;

function wire({ pin, colour }: (typeof WIRES)[number], row: number): string {
  const y = rowY(row + 1);
  return `${probePin(pin, y)}
    <path class="pin" d="M264 ${y}h14"/>
    <path class="wire" d="M138 ${y}h124" stroke="${colour}"/>
    <text x="284" y="${y + 4}">${pin}</text>`;
}

export function wiringPicture(): Element {
  const free = rowY(0);
  const holder = document.createElement("div");
  holder.innerHTML = `
    <svg class="wiring" viewBox="0 0 400 141" role="img" aria-label="${DESCRIPTION}">
      <text class="name" x="76" y="13" text-anchor="middle">ST-Link</text>
      <rect x="1" y="58" width="34" height="48" rx="3" fill="#b7c1d4"/>
      <path d="M9 71h9m-9 22h9" stroke="#566178" stroke-width="8"/>
      <rect x="30" y="24" width="92" height="115" rx="9" fill="#3a4560"/>

      <text class="name" x="338" y="13" text-anchor="middle">Blue Pill</text>
      <rect x="278" y="24" width="121" height="115" rx="6" fill="#1d4fb0"/>
      <rect x="347" y="65" width="33" height="33" rx="2" fill="#11151e" transform="rotate(45 363 82)"/>
      <path class="holes" d="M326 32h68m-68 99h68"/>

      ${WIRES.map(wire).join("")}
      ${probePin("Power", free)}
      <path class="pin" d="M264 ${free}h14"/>
      <path class="never" d="M160 ${free - 5}l10 10m0 -10l-10 10"/>
      <text class="note" x="177" y="${free + 4}">no wire</text>
      <text x="284" y="${free + 4}">Power</text>
    </svg>`;
  return holder.firstElementChild!;
}
