import { expect, test } from "vitest";
import { hertzOf } from "../../sim/tetris/web/audio/synth.ts";
import { TUNE } from "../../sim/tetris/web/audio/tune.ts";
import { useBrowser } from "./browser.ts";

const visit = useBrowser();

/** Counts the tones, and puts a meter on whatever reaches the loudspeaker. */
function installEar() {
  const { connect } = GainNode.prototype;
  let meter;
  window.tones = 0;
  window.peak = 0;
  GainNode.prototype.connect = function (target) {
    window.tones++;
    connect.call(this, (meter ??= new AnalyserNode(this.context, { fftSize: 32768 })));
    return connect.call(this, target);
  };
  window.listen = () => {
    const wave = new Float32Array(32768);
    meter?.getFloatTimeDomainData(wave);
    return (window.peak = Math.max(window.peak, ...wave));
  };
}

test("sound and music are heard, each has its switch, and the switches are remembered", async () => {
  const player = await visit({ before: installEar });
  const tones = () => player.page.evaluate(() => window.tones);
  const heardAfter = (...keys) =>
    expect
      .poll(() => player.keys(...keys).then(() => player.page.evaluate(() => window.listen())), {
        timeout: 60_000,
      })
      .toBeGreaterThan(0.01);

  await player.keys("KeyM", "Digit1");
  await heardAfter("Enter");
  await player.keys("KeyN");
  const before = await tones();
  await player.keys("Space", "KeyA");
  await player.page.waitForTimeout(400);
  await player.keys("KeyP");
  expect(await tones()).toBe(before);

  await player.reload();
  for (const name of ["Sound", "Music"]) {
    expect(await player.button(name).getAttribute("aria-pressed")).toBe("false");
  }
  await player.keys("KeyM", "Digit1");
  expect(await tones()).toBe(0);
  await heardAfter("KeyA", "KeyD");
});

test("the tune is 24 whole bars of notes in the piano's middle", () => {
  expect([hertzOf("A4"), hertzOf("A5"), hertzOf("A#4")]).toEqual([440, 880, hertzOf("Bb4")]);
  expect(hertzOf("C4")).toBeCloseTo(261.63, 2);
  expect(TUNE).toHaveLength(24 * 8);
  const pitches = TUNE.flat().map(({ note }) => hertzOf(note));
  expect(Math.min(...pitches)).toBeGreaterThan(90);
  expect(Math.max(...pitches)).toBeLessThan(1000);
});
