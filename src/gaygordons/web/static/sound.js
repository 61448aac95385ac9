// Sound effects. The audio context is suspended when idle, because it uses power even in silence.

/** @import { Event } from "./messages.js" */

import { view } from "./request-queue.js";

/** Notes in semitones from A4. @type {Record<Event, number[]>} */
const NOTE_SEQUENCES = {
  pair: [7, 12],
  refused: [-10],
  stuck: [2, -2, -5],
  won: [0, 4, 7, 12, 9, 7, 12],
};
// Measured from the last press or sound.
const SUSPEND_DELAY_MS = 3000;
// A sound is dropped if the audio context takes longer than this to resume.
const MAX_PLAYBACK_DELAY_MS = 1000;

/** @type {AudioContext | undefined} */
let audioContext;
let suspendTimer = 0;

async function resumeAudio() {
  audioContext ??= new AudioContext();
  clearTimeout(suspendTimer);
  suspendTimer = setTimeout(() => audioContext?.suspend(), SUSPEND_DELAY_MS);
  await audioContext.resume();
  return audioContext;
}

// After a call or a locked screen, Safari lets the audio resume only during a press.
for (const eventType of ["pointerup", "keydown"]) {
  addEventListener(eventType, () => view?.settings.sound && resumeAudio());
}

/** @param {Event} event */
export async function playSound(event) {
  const requestTime = performance.now();
  const audio = await resumeAudio();
  if (performance.now() - requestTime > MAX_PLAYBACK_DELAY_MS) return;
  for (const [index, semitones] of NOTE_SEQUENCES[event].entries()) {
    const startTime = audio.currentTime + index * 0.09;
    const frequency = 440 * 2 ** (semitones / 12);
    const oscillator = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain
      .setValueAtTime(0.05, startTime)
      .exponentialRampToValueAtTime(0.001, startTime + 0.25);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(startTime);
    oscillator.stop(startTime + 0.25);
  }
}
