// The reader's cards: real buttons, played by a tap, a drag or the keyboard.

import { element } from "./dom.js";
import { Piece } from "./piece.js";
import { isSecondTap } from "./taps.js";
import { animate, prefersStill } from "./tempo.js";

/**
 * @typedef {import("./messages.js").HeldCard} HeldCard
 * @typedef {import("./layout.js").Layout} Layout
 */

const DRAG_FROM_PX = 8;
const MAKE_ROOM_MS = 200;

export class Hand {
  node = element("div", { className: "hand", role: "toolbar" });
  /** @type {Map<string, Piece>} */
  pieces = new Map();
  /** @type {(HeldCard | null)[]} */
  #slots = [];
  /** @type {Layout | undefined} */
  #layout;
  #locked = false;
  #choose;

  /** @param {(card: HeldCard) => void} choose Called for any card, playable or not. */
  constructor(choose) {
    this.#choose = choose;
    this.node.onkeydown = (event) => this.#moveFocus(event);
  }

  /**
   * @param {(HeldCard | null)[]} slots
   * @param {Layout} layout
   * @param {boolean} glide
   */
  draw(slots, layout, glide) {
    [this.#slots, this.#layout] = [slots, layout];
    for (const card of this.pieces.keys()) if (!this.#held(card)) this.take(card);
    const { poses, rise } = layout.hand;
    this.node.classList.toggle("overlapped", poses.length > 1 && poses[1].x - poses[0].x < poses[0].width * 0.9);
    /** @type {HTMLElement | null} */
    let before = null;
    for (const [n, held] of slots.entries()) {
      if (!held) continue;
      const pose = { ...poses[n], y: poses[n].y - (["raised", "chosen"].includes(held.look) ? rise : 0) };
      /** @type {Piece} */
      const piece = this.pieces.get(held.card) ?? this.#add(held, pose, before);
      piece.node.dataset.look = held.look;
      piece.node.dataset.worth = held.worth;
      piece.node.ariaLabel = held.name;
      piece.node.ariaDescription = held.reason || null;
      if (glide) piece.moveTo(pose, MAKE_ROOM_MS);
      else piece.put(pose);
      before = piece.node;
    }
    this.lock(this.#locked);
  }

  /** @param {boolean} locked While it is, no card can be played. */
  lock(locked) {
    this.#locked = locked;
    const pieces = [...this.pieces];
    for (const [card, { node }] of pieces) node.ariaDisabled = locked || !this.#held(card)?.playable ? "true" : null;
    // The hand is one stop for Tab, and the arrows move within it.
    const buttons = this.#buttons();
    const stop =
      buttons.find((b) => b === document.activeElement) ?? buttons.find((b) => !b.ariaDisabled) ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }

  /** Lower the cards that were raised, once the turn has been used. */
  relax() {
    const plain = this.#slots.map((held) => held && { ...held, look: /** @type {const} */ ("plain") });
    if (this.#layout) this.draw(plain, this.#layout, true);
  }

  /**
   * Take a card out, leaving its gap. Focus passes to a neighbour.
   * @param {string} card
   * @returns The pose that it had, if it was held.
   */
  take(card) {
    const piece = this.pieces.get(card);
    if (!piece) return undefined;
    const neighbour = piece.node.nextElementSibling ?? piece.node.previousElementSibling;
    if (document.activeElement === piece.node && neighbour instanceof HTMLElement) neighbour.focus();
    piece.node.remove();
    this.pieces.delete(card);
    this.#slots = this.#slots.map((held) => (held?.card === card ? null : held));
    return piece.pose;
  }

  /** @param {string} card */
  shake(card) {
    const face = this.pieces.get(card)?.node.firstElementChild;
    const frames = [0, -6, 6, -4, 3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
    if (face && !prefersStill()) animate(face, frames, 300, { easing: "linear" });
  }

  focus() {
    this.#buttons()
      .find((button) => !button.tabIndex)
      ?.focus();
  }

  /** @param {string} card */
  #held(card) {
    return this.#slots.find((held) => held?.card === card);
  }

  #buttons() {
    return [...this.node.querySelectorAll("button")];
  }

  /**
   * @param {HeldCard} held
   * @param {import("./layout.js").Pose} pose
   * @param {HTMLElement | null} before
   */
  #add({ card }, pose, before) {
    const button = element("button", { type: "button" });
    button.dataset.card = card;
    const piece = new Piece(this.node, card, pose, button);
    if (before) before.after(button);
    else this.node.prepend(button);
    this.pieces.set(card, piece);
    const choose = () => {
      const held = this.#held(card);
      if (held) this.#choose(held);
    };
    let cancelled = false;
    button.onclick = (event) => {
      if (!cancelled || !event.detail) choose();
    };
    button.onpointerdown = (down) => {
      // A tap that only skips a motion must not play into a table that has not been seen yet.
      cancelled = this.#locked;
      if (cancelled || down.button || isSecondTap(down)) return;
      this.#follow(piece, down, () => (cancelled = true), choose);
    };
    return piece;
  }

  /**
   * Follow a pointer that is down on a card. A drag plays if it ends above the hand, and otherwise cancels.
   * @param {Piece} piece
   * @param {PointerEvent} down
   * @param {() => void} began
   * @param {() => void} dropped
   */
  #follow(piece, down, began, dropped) {
    const { node } = piece;
    const start = piece.pose;
    const scale = this.#layout?.stage.scale ?? 1;
    node.setPointerCapture(down.pointerId);
    node.onpointermove = (move) => {
      const [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY];
      if (!node.classList.contains("dragged") && Math.hypot(dx, dy) < DRAG_FROM_PX) return;
      began();
      node.classList.add("dragged");
      if (!node.ariaDisabled) piece.put({ ...start, x: start.x + dx / scale, y: start.y + dy / scale, angle: 0 });
    };
    node.onpointerup = node.onpointercancel = (up) => {
      node.onpointermove = node.onpointerup = node.onpointercancel = null;
      if (!node.classList.contains("dragged")) return;
      node.classList.remove("dragged");
      const y = (up.clientY - this.node.getBoundingClientRect().top) / scale;
      if (up.type === "pointerup" && y < (this.#layout?.hand.top ?? 0)) dropped();
      if (this.#layout) this.draw(this.#slots, this.#layout, true);
    };
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const buttons = this.#buttons();
    const at = buttons.findIndex((button) => button.matches(":focus"));
    const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    buttons.at(to % buttons.length)?.focus();
    this.lock(this.#locked);
  }
}
