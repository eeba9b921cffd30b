// The second tap of a double tap would land on whatever the first one brought up, so it is dropped.

const DOUBLE_TAP_MS = 500;
const THUMB_PX = 48;

/** @typedef {{x: number, y: number, at: number}} Tap */

/** @type {Tap | undefined} */
let guarded;
/** @type {Tap | undefined} */
let latest;

/** Call when the tap that is being handled changes what is on screen. */
export function guardAgainstSecondTap() {
  guarded = latest;
}

/** @param {MouseEvent} event */
function tapOf(event) {
  // A key has no place, so any two presses of one are near each other.
  const byKey = event.type === "click" && !event.detail;
  return { x: byKey ? 0 : event.clientX, y: byKey ? 0 : event.clientY, at: Date.now() };
}

/** @param {MouseEvent} event */
export function isSecondTap(event) {
  const { x, y, at } = tapOf(event);
  return !!guarded && Math.abs(at - guarded.at) < DOUBLE_TAP_MS && Math.hypot(x - guarded.x, y - guarded.y) < THUMB_PX;
}

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted) return;
    latest = tapOf(event);
    if (isSecondTap(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

addEventListener("keydown", (event) => {
  // Until a key is used, a ring round the focused card would look like advice.
  document.body.classList.add("keyboard");
  // A key that is held down would play card after card.
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
