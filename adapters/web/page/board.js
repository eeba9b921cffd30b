// A hand in play: puts the parts of the table together, and draws a state on them.

import { Bar } from "./bar.js";
import { Cloth } from "./cloth.js";
import { Dock } from "./dock.js";
import { element } from "./dom.js";
import { Hand } from "./hand.js";
import { layOut, layOutHand } from "./layout.js";
import { Seats } from "./seats.js";

/**
 * @typedef {import("./messages.js").Play} Play
 * @typedef {import("./layout.js").Stage} Stage
 */

const RETURN_MS = 220;

export class Board {
  /** @type {Play | undefined} */
  state;
  /** @type {import("./layout.js").Layout | undefined} */
  layout;
  moreBids = "";
  seats = new Seats();
  cloth = new Cloth();
  #summary = element("p", "unseen");

  /**
   * @param {object} actions
   * @param {(card: import("./messages.js").HeldCard) => void} actions.choose
   * @param {(id: string) => void} actions.press
   * @param {(state: Play) => void} actions.openBids
   * @param {(title: string, ...content: Node[]) => void} actions.openSheet
   */
  constructor({ choose, press, openBids, openSheet }) {
    this.hand = new Hand(choose);
    this.dock = new Dock(press, openBids);
    this.bar = new Bar(openSheet);
    const parts = [this.cloth, this.seats, this.hand, this.dock, this.bar].map((part) => part.node);
    this.node = element("div", "board", element("div", "felt"), ...parts, this.#summary);
  }

  /**
   * @param {Play} state
   * @param {Stage} stage
   * @param {boolean} glide Whether held cards move to their places, or are simply there.
   */
  draw(state, stage, glide) {
    this.node.style.setProperty("--hand-top", `${layOutHand(stage, state.hand.length).top}px`);
    this.node.dataset.players = String(state.seats.length);
    this.dock.draw(state, this.moreBids);
    const layout = layOut(stage, {
      players: state.seats.length,
      slots: state.hand.length,
      hasStock: state.stock > 0,
      // With more than two players, a remark covers only the place of the reader's card.
      notesHeight: this.dock.notesHeight(state.seats.length === 2),
      hasCalls: state.calls.length > 0,
    });
    [this.state, this.layout] = [state, layout];
    const taken = state.hand.flatMap((held) => (held && this.cloth.trick.has(held.card) ? held.card : []));
    const poses = taken.map((card) => this.cloth.take(card));
    this.hand.draw(state.hand, layout, glide);
    // A card that was refused comes back from the cloth.
    for (const [n, pose] of poses.entries()) if (pose) this.hand.pieces.get(taken[n])?.arriveFrom(pose, RETURN_MS);
    this.cloth.draw(state, layout);
    this.seats.draw(state, layout);
    this.bar.draw(state);
    this.#summary.textContent = state.summary;
  }
}
