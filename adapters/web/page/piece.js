// One card on the stage. It moves by its transform alone.

import { cardFace } from "./art.js";
import { element } from "./dom.js";
import { animate, prefersStill } from "./tempo.js";

/** @typedef {import("./layout.js").Pose} Pose */

const QUIET_MS = 350;

/** @type {Element[]} */
const spent = [];
let sweep = 0;

/**
 * Remove an invisible element together with the others, since each removal has the whole table painted again.
 * @param {Element} node
 */
function removeSoon(node) {
  spent.push(node);
  clearTimeout(sweep);
  sweep = setTimeout(() => {
    for (const each of spent.splice(0)) each.remove();
  }, QUIET_MS);
}

export class Piece {
  /**
   * @param {HTMLElement} parent
   * @param {string} card "" for a back.
   * @param {Pose} pose
   * @param {HTMLElement} holder
   */
  constructor(parent, card, pose, holder = element("div", { ariaHidden: "true" })) {
    this.node = holder;
    this.pose = pose;
    holder.classList.add("piece");
    holder.append(cardFace(card));
    this.put(pose);
    parent.append(holder);
  }

  /** @param {Pose} pose */
  put(pose) {
    this.pose = pose;
    this.node.style.setProperty("--card", `${pose.width}px`);
    this.node.style.transform = this.#transform(pose);
  }

  /**
   * @param {Pose} pose
   * @param {number} ms
   */
  async moveTo(pose, ms) {
    const from = this.pose;
    this.put(pose);
    const distance = Math.hypot(from.x - pose.x, from.y - pose.y);
    // A fade for every card that rises a little would be more motion, not less.
    if (distance > (prefersStill() ? 30 : 0.5)) await this.arriveFrom(from, ms);
  }

  /**
   * @param {Pose} from
   * @param {number} ms
   */
  arriveFrom(from, ms) {
    return animate(this.node, [{ transform: this.#transform(from) }, {}], ms);
  }

  /**
   * Fly in face down, and turn over on the way.
   * @param {Pose} from
   * @param {number} ms
   * @param {number} delay
   */
  async turnUpFrom(from, ms, delay) {
    if (prefersStill()) return this.arriveFrom(from, ms);
    const { x, y } = this.pose;
    const shortBy = (/** @type {number} */ share) => ({
      ...this.pose,
      x: x + (from.x - x) * share,
      y: y + (from.y - y) * share,
    });
    const back = element("span", "back", cardFace(""));
    this.node.append(back);
    const how = { delay, easing: "linear" };
    animate(
      back,
      [{ opacity: 1 }, { opacity: 1, offset: 0.65 }, { opacity: 0, offset: 0.65 }, { opacity: 0 }],
      ms,
      how,
    );
    const frames = [
      { transform: this.#transform(from), opacity: 0 },
      { opacity: 1, offset: 0.05 },
      { transform: this.#transform(shortBy(0.25)), offset: 0.45 },
      { transform: this.#transform(shortBy(0.08), 0), offset: 0.65 },
      {},
    ];
    await animate(this.node, frames, ms, how);
    removeSoon(back);
  }

  /**
   * Fly off, fading at the end, and be removed.
   * @param {Pose} to
   * @param {number} ms
   * @param {number} [delay] Until then it is not seen.
   */
  async leave(to, ms, delay = 0) {
    const start = { transform: this.#transform(this.pose), opacity: delay ? 0 : 1 };
    const frames = [start, { opacity: 1, offset: 0.02 }, { opacity: 1, offset: 0.75 }, {}];
    Object.assign(this.node.style, { transform: this.#transform(to), opacity: "0" });
    await animate(this.node, frames, ms, { delay, easing: "ease-in-out", leaving: true });
    removeSoon(this.node);
  }

  /**
   * @param {Pose} pose
   * @param {number} open 0 is edge on.
   */
  #transform({ x, y, width, angle }, open = 1) {
    const scale = width / this.pose.width;
    return `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale * open}, ${scale})`;
  }
}
