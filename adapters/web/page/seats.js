// The other players, and the bubbles in which anyone speaks.

import { beads, emblem, icon, portrait } from "./art.js";
import { element, fillOnChange } from "./dom.js";

/** @typedef {import("./layout.js").Layout} Layout */

const BUBBLE_MS = 2500;

/** @param {import("./messages.js").Badge[]} songs */
export function songBadges(songs) {
  return songs.map(({ suit, text }) => element("span", "badge", emblem(suit), text));
}

export class Seats {
  node = element("div", "seats");
  /** @type {HTMLElement[]} */
  #seats = [];
  /** @type {Map<number, HTMLElement>} */
  #bubbles = new Map();

  /**
   * @param {import("./messages.js").Play} state
   * @param {Layout} layout
   */
  draw(state, layout) {
    if (this.#seats.length !== state.seats.length) {
      this.#seats = state.seats.map(() => element("div"));
      this.node.replaceChildren(...this.#seats.slice(1));
    }
    for (const [n, seat] of state.seats.entries()) {
      const node = this.#seats[n];
      node.className = `seat at-${layout.sides[n]} ${n === state.turn ? "in-turn" : ""}`;
      node.style.cssText = `left: ${layout.seats[n].x}px; top: ${layout.seats[n].y}px`;
      const { score } = seat;
      fillOnChange(node, seat, () => [
        portrait(seat.face, seat.team),
        element("span", "ring"),
        element(
          "span",
          "plate",
          element("span", "name", seat.computer && icon("computer"), element("bdi", {}, seat.name)),
          score &&
            element(
              "span",
              `points ${seat.team}`,
              element("b", {}, score.points),
              score.unit && element("small", {}, score.unit),
              beads(score.tally, score.goal),
            ),
          seat.note && element("span", "note", seat.note),
          element("span", "badges", ...songBadges(seat.songs)),
        ),
      ]);
    }
  }

  /**
   * @param {import("./messages.js").Called} call
   * @param {Layout} layout
   * @param {HTMLElement} ownPlace Where the reader's own bubbles open.
   */
  speak({ seat, text, suit, loud }, layout, ownPlace) {
    const className = `bubble from-${layout.sides[seat]} ${loud ? "loud" : ""}`;
    const bubble = element("div", { className, ariaHidden: "true" }, suit && emblem(suit), element("span", {}, text));
    if (seat) bubble.style.cssText = `left: ${layout.seats[seat].x}px; top: ${layout.seats[seat].y}px`;
    this.#bubbles.get(seat)?.remove();
    this.#bubbles.set(seat, bubble);
    (seat ? this.node : ownPlace).append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}
