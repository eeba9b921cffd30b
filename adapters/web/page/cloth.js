// The cards that lie on the cloth: the trick and the stock.

import { icon } from "./art.js";
import { element, fillOnChange } from "./dom.js";
import { Piece } from "./piece.js";

/** @typedef {import("./layout.js").Layout} Layout */

export class Cloth {
  #place = element("div", "place", icon("rosette"));
  #count = element("div", "count");
  #bids = element("div");
  node = element("div", { className: "cloth", ariaHidden: "true" }, this.#place, this.#count, this.#bids);
  /** @type {Map<string, Piece>} */
  trick = new Map();
  /** @type {Piece | undefined} */
  stock;
  /** @type {Piece | undefined} */
  faceUp;
  #faceUpCard = "";

  /**
   * @param {import("./messages.js").Play} state
   * @param {Layout} layout
   */
  draw(state, layout) {
    for (const card of this.trick.keys()) if (!state.trick.some((laid) => laid.card === card)) this.take(card);
    for (const { card, seat } of state.trick) this.lay(card, layout.trick[seat]);
    this.crown(state.best);
    this.drawStock(state.stock, state.face_up, layout);
    const { x, y, width } = layout.trick[0];
    this.#place.style.cssText = `--card: ${width}px; left: ${x}px; top: ${y}px`;
    this.#place.hidden = !state.trumps.suit;
    fillOnChange(this.#bids, [state.seats, layout.bids, state.trumps], () =>
      state.seats.map(({ bid }, seat) => {
        const token = element("span", bid === state.trumps.name ? "bid highest" : "bid", bid);
        const { x, y } = layout.bids[seat];
        token.style.cssText = `left: ${x}px; top: ${y}px`;
        return bid && token;
      }),
    );
  }

  /**
   * @param {number} count With the face-up card.
   * @param {string} faceUp
   * @param {Layout} layout
   */
  drawStock(count, faceUp, layout) {
    if (faceUp !== this.#faceUpCard) {
      this.faceUp?.node.remove();
      this.faceUp = faceUp ? new Piece(this.node, faceUp, layout.faceUp) : undefined;
      this.faceUp?.node.classList.add("face-up");
      this.#faceUpCard = faceUp;
    }
    this.faceUp?.put(layout.faceUp);
    this.stock ??= new Piece(this.node, "", layout.stock);
    this.stock.put(layout.stock);
    this.stock.node.classList.add("stock");
    this.stock.node.classList.toggle("thick", count > 4);
    this.stock.node.hidden = this.#count.hidden = count < 2;
    const { x, y, width } = layout.stock;
    this.#count.style.cssText = `left: ${x}px; top: ${y + width * 0.72}px`;
    this.#count.textContent = String(count);
  }

  /**
   * @param {string} card
   * @param {import("./layout.js").Pose} pose
   */
  lay(card, pose) {
    const piece = this.trick.get(card) ?? new Piece(this.node, card, pose);
    piece.put(pose);
    piece.node.dataset.laid = card;
    this.trick.set(card, piece);
    return piece;
  }

  /**
   * @param {string} card
   * @returns The pose that it had, if it lay there.
   */
  take(card) {
    const piece = this.trick.get(card);
    piece?.node.remove();
    this.trick.delete(card);
    return piece?.pose;
  }

  /** @param {string} best A card that lies alone has beaten nothing, and gets no crown. */
  crown(best) {
    for (const [card, { node }] of this.trick) {
      const crown = node.querySelector(".crown");
      if (card !== best || this.trick.size < 2) crown?.remove();
      else if (!crown) node.append(element("span", "crown", icon("crown")));
    }
  }
}
