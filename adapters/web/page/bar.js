// The top of the table: the score, the trumps and the last trick.

import { beads, cardFace, emblem, miniCard } from "./art.js";
import { element, fillOnChange } from "./dom.js";
import { prefersStill } from "./tempo.js";

/** @typedef {import("./messages.js").Play} Play */

const COUNT_UP_MS = 300;

export class Bar {
  #score = element("div", "chip score");
  #trumps = element("button", "chip trumps");
  #last = element("button", "last");
  node = element("div", "bar", this.#score, this.#trumps, this.#last);

  /** @param {(title: string, ...content: Node[]) => void} openSheet */
  constructor(openSheet) {
    this.openSheet = openSheet;
  }

  /** @param {Play} state */
  draw(state) {
    const { trumps, last } = state;
    this.drawScores(state.scores, false);
    fillOnChange(this.#trumps, trumps, () => [
      trumps.suit && emblem(trumps.suit),
      element("span", {}, element("small", {}, trumps.label), element("b", {}, trumps.name)),
    ]);
    this.#trumps.disabled = !trumps.card;
    this.#trumps.onclick = () => this.openSheet(`${trumps.label}: ${trumps.name}`, spread(cardFace(trumps.card)));
    this.#last.hidden = !last;
    if (!last) return;
    this.#last.ariaLabel = last.label;
    fillOnChange(this.#last, last, () => [
      element("span", "pile", cardFace(""), cardFace("")),
      element("span", "open", ...last.cards.map(({ card, seat }) => miniCard(card, seat === last.winner ? "won" : ""))),
      element("span", "label", last.label),
    ]);
    const shown = () =>
      last.cards.map(({ card, seat, name }) => {
        const face = element("span", { role: "img", ariaLabel: name }, cardFace(card));
        return element(
          "figure",
          seat === last.winner ? "won" : "",
          face,
          element("figcaption", {}, state.seats[seat].name),
        );
      });
    this.#last.onclick = () => this.openSheet(last.label, spread(...shown()));
  }

  /**
   * @param {import("./messages.js").Score[]} scores
   * @param {boolean} counting Whether the figures count up from what they were.
   */
  drawScores(scores, counting) {
    const figures = () => [...this.#score.querySelectorAll("b")];
    const before = figures().map((figure) => Number(figure.textContent));
    fillOnChange(this.#score, scores, () =>
      scores.map(({ name, team, points, unit, tally, goal }) =>
        element(
          "span",
          `side ${team}`,
          element("span", "who", element("bdi", {}, name), beads(tally, goal)),
          element("span", "figure", element("b", {}, points), unit && element("small", {}, unit)),
        ),
      ),
    );
    if (counting && !prefersStill()) for (const [n, figure] of figures().entries()) countUp(figure, before[n]);
  }
}

/** @param {...Node} cards */
const spread = (...cards) => element("div", "spread", ...cards);

/**
 * @param {HTMLElement} figure
 * @param {number} from
 */
function countUp(figure, from) {
  const to = Number(figure.textContent);
  const began = performance.now();
  const step = () => {
    const share = Math.min(1, (performance.now() - began) / COUNT_UP_MS);
    figure.textContent = String(Math.round(from + (to - from) * share));
    if (share < 1) requestAnimationFrame(step);
  };
  if (to > from) step();
}
