// Quiet sounds, synthesised: wood struck by a burst of noise, and a soft bell.
import { settings } from "./settings.js";

/** @type {AudioContext | null} */
let audio = null;

function enableAudio() {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

// Browsers allow sound only after the person has done something.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, enableAudio, { capture: true });
}

/**
 * Make a gain node that fades out.
 * @param {AudioContext} context
 * @param {number} at
 * @param {number} loudness
 * @param {number} length
 */
function fadingGain(context, at, loudness, length) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, at).linearRampToValueAtTime(loudness, at + 0.002);
  gain.gain.exponentialRampToValueAtTime(0.0001, at + length);
  gain.connect(context.destination);
  return gain;
}

/**
 * Play a sine tone that fades out.
 * @param {AudioContext} context
 * @param {number} at
 * @param {number} frequency
 * @param {number} loudness
 * @param {number} length
 */
function tone(context, at, frequency, loudness, length) {
  const source = new OscillatorNode(context, { frequency });
  source.connect(fadingGain(context, at, loudness, length));
  source.start(at);
  source.stop(at + length);
}

/**
 * Play the sound of a piece that strikes the board.
 * @param {AudioContext} context
 * @param {number} at
 * @param {number} pitch
 * @param {number} loudness
 */
function knock(context, at, pitch, loudness) {
  const buffer = context.createBuffer(1, Math.round(context.sampleRate * 0.07), context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const frequency = pitch * (0.92 + Math.random() * 0.16);
  const source = new AudioBufferSourceNode(context, { buffer });
  source
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 3.5 }))
    .connect(fadingGain(context, at, loudness, 0.07));
  source.start(at);
  tone(context, at, frequency / 6, loudness / 4, 0.09);
}

/**
 * Return a function that plays these notes one after another.
 * @param {number[]} notes
 * @returns {(context: AudioContext, at: number) => void}
 */
const bell = (notes) => (context, at) => {
  for (const [index, note] of notes.entries()) tone(context, at + index * 0.12, note, 0.05, 0.9);
};

/** @satisfies {Record<string, (context: AudioContext, at: number) => void>} */
const SOUNDS = {
  step: (context, at) => knock(context, at, 1400, 0.5),
  hit(context, at) {
    knock(context, at, 2100, 0.7);
    knock(context, at + 0.07, 1100, 0.45);
  },
  dice(context, at) {
    for (const [index, delay] of [0.1, 0.14, 0.22, 0.3, 0.34, 0.43, 0.48].entries()) {
      knock(context, at + delay, 3300 - index * 130, 0.4 - index * 0.045);
    }
  },
  refused: (context, at) => tone(context, at, 165, 0.09, 0.2),
  offer: bell([587, 784]),
  won: bell([523, 659, 784, 1047]),
  lost: bell([494, 392]),
};

/**
 * Play a sound, unless sounds are off.
 * @param {keyof SOUNDS} name
 * @param {number} [delay] in milliseconds
 */
export function playSound(name, delay = 0) {
  if (settings.sound && audio?.state === "running") SOUNDS[name](audio, audio.currentTime + delay / 1000);
}
