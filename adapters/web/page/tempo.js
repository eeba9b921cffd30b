// The speed of all motion. It can be doubled or skipped, and with reduced motion a flight is only a fade.

const FADE_MS = 120;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<() => void>} Each ends one wait or animation that is under way. */
const running = new Set();
let rate = 1;

/** @param {number} newer Infinity skips all motion, including what is under way. */
export function setRate(newer) {
  rate = newer;
  if (rate === Infinity) for (const finish of running) finish();
}

export const prefersStill = () => reduced.matches;

/**
 * @param {number} ms
 * @param {() => void} [ended]
 * @returns {Promise<void>}
 */
export function wait(ms, ended) {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      running.delete(finish);
      ended?.();
      resolve();
    };
    const timer = setTimeout(finish, ms / rate);
    running.add(finish);
    if (rate === Infinity) finish();
  });
}

/**
 * Animate an element to the style that it already has.
 * @param {Element} target
 * @param {Keyframe[]} frames Of transform and opacity only.
 * @param {number} ms
 * @param {{delay?: number, easing?: string, leaving?: boolean}} [how]
 */
export function animate(target, frames, ms, { delay = 0, easing = "cubic-bezier(.2,.7,.3,1)", leaving } = {}) {
  if (rate === Infinity) return Promise.resolve();
  const fade = leaving
    ? [
        { ...frames[0], opacity: 1 },
        { ...frames[0], opacity: 0 },
      ]
    : [{ opacity: 0 }, {}];
  const [shown, duration, after] = reduced.matches ? [fade, FADE_MS, 0] : [frames, ms, delay];
  const animation = target.animate(shown, {
    duration: duration / rate,
    delay: after / rate,
    easing,
    fill: "backwards",
  });
  return wait(duration + after, () => (rate === Infinity || leaving) && animation.cancel());
}
