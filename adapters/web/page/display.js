// Shows what the server pushes, in order: each push's motions, and then its state.

import { Clock } from "./clock.js";
import { element, fill, fillOnChange } from "./dom.js";
import { buzz, sound } from "./feedback.js";
import { stageFor } from "./layout.js";
import { atRest, lengthOf, showEvent } from "./motions.js";
import { resultView } from "./result.js";
import { pageView } from "./sheet.js";
import { setRate } from "./tempo.js";

/** @typedef {import("./messages.js").Push & {heardAt: number}} Push */

const HURRY_FROM_MS = 1500;
const SKIP_FROM_MS = 4000;
const SENTENCES_KEPT = 8;

export class Display {
  /** @type {Push | undefined} What is on screen, or is being led up to. */
  shown;
  /** @type {import("./messages.js").Labels | undefined} */
  labels;
  /** Called when motion begins or ends. */
  onchange = () => {};
  moving = false;
  /** @type {Push[]} */
  #queue = [];
  #result = element("div", "result");
  #page = element("div", "plain");
  #log = element("div", { className: "unseen", role: "log" });
  #stage = stageFor(375, 667);
  #root;
  #board;
  #press;
  #clock;

  /**
   * @param {HTMLElement} root
   * @param {import("./board.js").Board} board
   * @param {(id: string) => void} press
   */
  constructor(root, board, press) {
    this.#root = root;
    this.#board = board;
    this.#press = press;
    this.node = element("div", "stage", board.node, this.#result, this.#page);
    const safeArea = element("div", "safe", this.node);
    root.append(safeArea, this.#log);
    this.#view(null);
    this.#clock = new Clock(root, () => {
      if (this.shown?.state?.kind !== "play" || !this.shown.state.prompt.mine) return;
      sound("late");
      this.announce(this.labels?.hurry ?? "");
    });
    new ResizeObserver(() => this.#resize(safeArea)).observe(safeArea);
    board.node.addEventListener("pointerdown", () => this.moving && setRate(Infinity));
  }

  /** @param {import("./messages.js").Push} push */
  add(push) {
    const backlog = this.#queue.flatMap(({ events }) => events).reduce((ms, event) => ms + lengthOf(event), 0);
    this.#queue.push({ ...push, heardAt: performance.now() });
    if (backlog >= SKIP_FROM_MS || document.hidden || this.#root.hidden) setRate(Infinity);
    else if (backlog >= HURRY_FROM_MS) setRate(2);
    if (!this.moving) this.#work();
  }

  /** Draw the present state again, as when a card that has flown is refused. */
  redraw() {
    if (this.shown && !this.moving) this.#draw(this.shown, true);
  }

  /** @param {string} sentence For a screen reader. */
  announce(sentence) {
    if (sentence) fill(this.#log, ...[...this.#log.children].slice(1 - SENTENCES_KEPT), element("p", {}, sentence));
  }

  async #work() {
    this.moving = true;
    this.onchange();
    try {
      for (let push = this.#queue.shift(); push; push = this.#queue.shift()) await this.#show(push);
    } finally {
      this.moving = false;
      setRate(1);
      this.onchange();
    }
  }

  /** @param {Push} push */
  async #show(push) {
    const board = this.#board;
    const before = this.shown;
    const next = push.state?.kind === "play" ? push.state : undefined;
    const sameTable = before?.table === push.table;
    const moved = !sameTable || before.step !== push.step;
    const deals = push.events[0]?.kind === "deal";
    const follows = sameTable && before.step === push.from && before.state?.kind === "play";
    this.shown = push;
    if (moved) {
      board.dock.remark("");
      board.dock.relax();
    }
    if (deals && next) {
      const prompt = { title: next.title, text: "", mine: false };
      const dealt = { ...next, hand: atRest(next), trick: [], calls: [], bids: [], prompt };
      this.#draw({ ...push, state: dealt, clock: null }, false);
    }
    for (const event of deals || follows ? push.events : []) {
      this.announce(event.said);
      if (board.layout) await showEvent(event, { board, layout: board.layout, next });
    }
    this.#draw(push, follows || deals);
    if (moved && next?.prompt.mine && !this.#queue.length) {
      sound("turn");
      buzz("turn");
      this.announce(`${next.prompt.title}. ${next.prompt.text}`);
    } else if (moved && push.state?.kind === "result") this.announce(push.state.headline);
  }

  /**
   * @param {Push} push
   * @param {boolean} glide
   */
  #draw({ state, clock, heardAt }, glide) {
    if (!state) return this.#view(null);
    if (state.kind !== "page") this.#root.dataset.cloth = state.cloth;
    if (state.kind === "play") {
      this.#view(this.#board.node);
      this.#board.draw(state, this.#stage, glide);
    } else if (state.kind === "result") {
      this.#view(this.#result);
      fillOnChange(this.#result, state, () => [element("div", "felt"), ...resultView(state, this.#press)]);
    } else {
      this.#view(this.#page);
      fillOnChange(this.#page, state, () => [pageView(state, this.#press, this.labels?.described ?? "")]);
    }
    this.#clock.set(clock, heardAt);
  }

  /** @param {HTMLElement | null} shown */
  #view(shown) {
    for (const view of [this.#board.node, this.#result, this.#page]) view.hidden = view !== shown;
    if (shown === this.#board.node) return;
    for (const card of this.#board.hand.pieces.keys()) this.#board.hand.take(card);
    for (const view of [this.#result, this.#page]) if (view !== shown) fillOnChange(view, null, () => []);
  }

  /** @param {HTMLElement} area */
  #resize({ clientWidth, clientHeight }) {
    if (!clientWidth) return;
    this.#stage = stageFor(clientWidth, clientHeight);
    const { form, scale, width, height } = this.#stage;
    this.node.className = `stage ${form} ${form === "tall" && height < 620 ? "small" : ""}`;
    this.node.style.cssText = `width: ${width}px; height: ${height}px; scale: ${scale}`;
    if (this.shown && !this.moving) this.#draw(this.shown, false);
  }
}
