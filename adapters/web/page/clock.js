// Shows the time that is left. The server alone decides when it has run out.

const WARN_AT_SECONDS = 10;
/** @type {[Intl.RelativeTimeFormatUnit, number, string][]} Each with its seconds and its sign. */
const UNITS = [
  ["hour", 3600, "h"],
  ["minute", 60, "m"],
  ["second", 1, ""],
];

export class Clock {
  #root;
  #warn;
  #endsAt = 0;
  #total = 0;
  #warned = false;

  /**
   * @param {HTMLElement} root Holds the rings, `.seconds` and every `time`.
   * @param {() => void} warn Called once in a turn, when it is nearly over.
   */
  constructor(root, warn) {
    this.#root = root;
    this.#warn = warn;
    setInterval(() => this.#total && this.#tick(), 1000);
  }

  /**
   * @param {import("./messages.js").Clock | null} clock
   * @param {number} heardAt When it arrived, by `performance.now`.
   */
  set(clock, heardAt) {
    [this.#endsAt, this.#total] = clock ? [heardAt + clock.left, clock.total] : [0, 0];
    this.#warned &&= this.#endsAt - performance.now() <= WARN_AT_SECONDS * 1000;
    this.#root.classList.toggle("timed", Boolean(clock));
    if (clock) this.#tick();
  }

  #tick() {
    const left = Math.max(0, this.#endsAt - performance.now());
    const seconds = Math.round(left / 1000);
    const [unit, size, sign] = UNITS.find(([, size]) => seconds >= size * 2 || size === 1) ?? UNITS[2];
    const count = Math.round(seconds / size);
    for (const ring of this.#root.querySelectorAll(".ring")) {
      if (ring instanceof HTMLElement) ring.style.setProperty("--left", String(left / this.#total));
    }
    for (const figure of this.#root.querySelectorAll(".seconds")) figure.textContent = count + sign;
    for (const time of this.#root.querySelectorAll("time")) {
      time.textContent = new Intl.RelativeTimeFormat(document.documentElement.lang, { style: "short" }).format(
        count,
        unit,
      );
    }
    this.#root.classList.toggle("late", seconds <= WARN_AT_SECONDS);
    if (seconds <= WARN_AT_SECONDS && !this.#warned) this.#warn();
    this.#warned = seconds <= WARN_AT_SECONDS;
  }
}
