// The second tap of a double tap would land on whatever the first one brought up, so it is dropped.

const DOUBLE_TAP_MS = 500;
const THUMB_PX = 48;

let last = null;
let current = null;

// The tap that is being handled changes what is on screen.
export function guardAgainstSecondTap() {
  last = current;
}

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted) return;
    // A key has no place, so any two presses of one are near each other.
    const [x, y] = event.detail ? [event.clientX, event.clientY] : [0, 0];
    current = { x, y, at: Date.now() };
    const soon = last && Math.abs(current.at - last.at) < DOUBLE_TAP_MS;
    if (soon && Math.hypot(x - last.x, y - last.y) < THUMB_PX) {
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
