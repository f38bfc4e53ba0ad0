export interface Tone {
  wave: OscillatorType;
  /** A name such as `C#5` or `Bb3`. */
  note: string;
  /** The note that it slides to. */
  to?: string;
  seconds: number;
  volume: number;
}

const ATTACK_SECONDS = 0.004;
/** An exponential fade cannot reach zero. */
const SILENCE = 0.001;

export function hertzOf(note: string): number {
  const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(note)!;
  const semitone =
    "C.D.EF.G.A.B".indexOf(letter) + (accidental ? (accidental === "#" ? 1 : -1) : 0);
  return 440 * 2 ** (Number(octave) - 4 + (semitone - 9) / 12);
}

/** Sounds one plucked tone at a time of the context's clock. */
export function sound(context: BaseAudioContext, tone: Tone, at: number): void {
  const end = at + tone.seconds;
  const oscillator = new OscillatorNode(context, { type: tone.wave });
  oscillator.frequency.setValueAtTime(hertzOf(tone.note), at);
  if (tone.to) oscillator.frequency.exponentialRampToValueAtTime(hertzOf(tone.to), end);

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(tone.volume, at + ATTACK_SECONDS);
  envelope.gain.linearRampToValueAtTime(tone.volume / 2, at + tone.seconds * 0.7);
  envelope.gain.exponentialRampToValueAtTime(SILENCE, end);

  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(at);
  oscillator.stop(end);
}
