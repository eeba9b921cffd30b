// Sound, which is off until it is chosen, and haptics. The sounds are synthesised, so nothing is downloaded.

import { remembered } from "./dom.js";
import { miniApp } from "./telegram.js";

/** @typedef {"card" | "trick" | "song" | "turn" | "late"} Sound */

/** @type {Record<Sound, [hertz: number, startsAt: number, lasts: number][]>} */
const NOTES = {
  card: [[190, 0, 0.06]],
  trick: [
    [260, 0, 0.07],
    [200, 0.07, 0.1],
  ],
  song: [
    [523, 0, 0.14],
    [659, 0.11, 0.14],
    [784, 0.22, 0.3],
  ],
  turn: [
    [660, 0, 0.12],
    [880, 0.1, 0.22],
  ],
  late: [
    [880, 0, 0.08],
    [880, 0.2, 0.08],
  ],
};
const VOLUME = 0.09;

const chosen = remembered("localStorage", "tute.sound");
/** @type {AudioContext | undefined} */
let audio;

export const soundIsOn = () => chosen.get() === "on";

/** @param {boolean} on */
export function setSound(on) {
  chosen.set(on ? "on" : "off");
  sound("turn");
}

/** @param {Sound} name */
export function sound(name) {
  if (!soundIsOn() || !document.hasFocus()) return;
  audio ??= new AudioContext();
  audio.resume();
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
  for (const [frequency, startsAt, lasts] of NOTES[name]) {
    const start = audio.currentTime + startsAt;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(VOLUME, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + lasts);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lasts);
  }
}

/** @param {"card" | "turn" | "refusal"} name */
export function buzz(name) {
  const haptics = miniApp()?.HapticFeedback;
  if (!haptics) {
    if (navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.({ card: 8, turn: 25, refusal: [20, 50, 20] }[name]);
  } else if (name === "refusal") haptics.notificationOccurred("error");
  else haptics.impactOccurred(name === "turn" ? "medium" : "light");
}
