// The live table: sends what the player presses, and delivers the answers. It knows no rule and no word.

import { icon } from "./art.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { Display } from "./display.js";
import { download, element, remembered } from "./dom.js";
import { buzz, setSound, soundIsOn } from "./feedback.js";
import { play } from "./motions.js";
import { buttonRows, pageView, Sheet } from "./sheet.js";
import { guardAgainstSecondTap } from "./taps.js";
import { useSigns } from "./text.js";

/**
 * @typedef {import("./messages.js").Reply} Reply
 * @typedef {object} Host What differs between the practice page and a seat opened from a chat.
 * @property {() => Partial<import("./messages.js").Hello>} credentials
 * @property {(welcome: import("./messages.js").Welcome) => void} [welcomed]
 * @property {(push: import("./messages.js").Push) => void} [pushed]
 * @property {(id: string) => Promise<Reply | null> | undefined} [press] Takes the buttons that are its own.
 * @property {() => void} [turnedToTable]
 * @property {() => void} [goHome] With this, the menu has a way to the start.
 * @property {(words: string, refused: boolean) => void} [remark] While the table is hidden.
 */

const WAKING_MS = 300;
const BANNER_AFTER_MS = 700; // a quick reconnection is not worth a word

export class Table {
  sheet = new Sheet();
  table = remembered("sessionStorage", "tute.table");
  #banner = element("p", { className: "banner-line", role: "alert" });
  #toast = element("p", { className: "remark toast", role: "status" });
  #menuButton = element("button", { className: "menu", onclick: () => this.#openMenu() }, icon("menu"));
  /** @type {import("./messages.js").Push | undefined} */
  #newest;
  #online = false;
  #pressing = false;
  #timer = 0;
  /** Repeats a remark that came before its table did. */
  #afterTurning = () => {};
  #root;
  #host;
  #board;
  #display;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
    const press = (/** @type {string} */ id) => this.press(id);
    const move = (/** @type {string} */ id) => this.press(id, true);
    this.#board = new Board({
      choose: (card) => this.#choose(card),
      press: move,
      openBids: ({ bids, trumps }) =>
        this.sheet.open(trumps.label, element("div", "bids", ...buttonRows([bids], move))),
      openSheet: (title, ...content) => this.sheet.open(title, ...content),
    });
    this.#display = new Display(root, this.#board, press);
    this.#display.onchange = () => this.#lockOrFree();
    this.#display.node.append(this.#menuButton, this.#toast);
    this.#toast.onclick = () => this.#remark("");
    document.body.append(this.#banner);
    this.connection = new Connection({
      hello: () => ({ ...host.credentials(), table: Number(this.table.get()) }),
      welcomed: (welcome) => this.#welcomed(welcome),
      pushed: (push, fresh) => this.#pushed(push, fresh),
      lost: () => this.#lost(),
      dismissed: (words) => this.#dismissed(words),
    });
  }

  /**
   * @param {string} id
   * @param {boolean} isMove
   */
  async press(id, isMove = false) {
    if (this.#pressing) return;
    // Pages may be turned as fast as one likes.
    if (!this.sheet.isOpen) guardAgainstSecondTap();
    this.#pressing = true;
    this.#lockOrFree();
    this.#remark("");
    const reply = await (this.#host.press?.(id) ?? this.connection.press(id, isMove));
    this.#pressing = false;
    this.#display.redraw();
    this.#lockOrFree();
    // The table itself shows what a move did, and the notes why a card was held back.
    if (reply) await this.deliver(isMove ? { ...reply, toast: "" } : reply);
  }

  /** @param {Reply} reply */
  async deliver({ page, table, notice, toast, refused, document: file }) {
    let words = notice || toast;
    if (page && (page.picture || page.buttons.length)) {
      const press = (/** @type {string} */ id) => this.press(id);
      await this.sheet.open("", pageView(page, press, this.#display.labels?.described ?? ""));
    } else if (page || table || this.sheet.node.querySelector(".choices")) {
      words = page?.text.map((span) => span.text).join("") ?? words; // a few words need no page of their own
      await this.sheet.close();
    }
    if (table) {
      this.table.set(String(table));
      this.#host.turnedToTable?.();
      if (table !== this.#newest?.table) {
        this.#afterTurning = () => this.#remark(words, refused);
        this.connection.show(table);
      }
    }
    if (file) download(file);
    if (refused) buzz("refusal");
    this.#remark(words, refused);
  }

  /** @param {import("./messages.js").HeldCard} held */
  #choose({ card, id, playable, flies, reason }) {
    const board = this.#board;
    if (this.#locked) return;
    if (!playable) board.hand.shake(card);
    if (reason) {
      buzz("refusal");
      return this.#remark(reason, true);
    }
    this.press(id, true);
    if (!flies || !board.layout) return;
    buzz("card");
    board.dock.relax();
    play({ seat: 0, card }, { board, layout: board.layout });
  }

  get #locked() {
    return !this.#online || this.#pressing || this.#display.moving;
  }

  #lockOrFree() {
    this.#board.hand.lock(this.#locked);
    document.body.classList.toggle("waiting", this.#pressing);
    this.#root.ariaBusy = String(this.#locked);
    if (this.#locked || this.sheet.isOpen || document.activeElement !== document.body) return;
    const onward = this.#root.querySelector(".result .gold, .plain .green");
    if (onward instanceof HTMLElement) onward.focus();
    else this.#board.hand.focus();
  }

  /**
   * @param {string} words
   * @param {boolean} refused
   */
  #remark(words, refused = false) {
    const inPlay = this.#newest?.state?.kind === "play";
    const where = this.sheet.isOpen ? "sheet" : this.#root.hidden ? "host" : inPlay ? "dock" : "toast";
    this.sheet.remark(where === "sheet" ? words : "", refused);
    this.#host.remark?.(where === "host" ? words : "", refused);
    this.#board.dock.remark(where === "dock" ? words : "", refused);
    this.#toast.textContent = where === "toast" ? words : "";
    this.#toast.classList.toggle("refused", refused);
    if (where !== "dock" || !words) return;
    this.#display.announce(words);
    if (!this.#pressing) this.#display.redraw(); // the cloth makes room
  }

  #openMenu() {
    const { labels } = this.#display;
    const { goHome } = this.#host;
    if (!labels || !this.#newest) return;
    const { state, menu } = this.#newest;
    const toggle = element("input", { type: "checkbox", role: "switch", checked: soundIsOn() });
    toggle.onchange = () => setSound(toggle.checked);
    const home = goHome && element("button", { onclick: () => this.sheet.close().then(goHome) }, labels.games);
    const choices = element(
      "div",
      "choices",
      ...buttonRows([...(state?.kind === "play" ? state.menu : []), menu], (id) => this.press(id)),
      element("div", "row", element("label", {}, labels.sound, toggle), home),
    );
    this.sheet.open(state?.kind === "play" ? state.title : "", choices);
  }

  /** @param {import("./messages.js").Welcome} welcome */
  #welcomed(welcome) {
    const { labels, language } = welcome;
    document.documentElement.lang = language;
    useSigns(welcome.signs);
    this.#display.labels = labels;
    this.#board.moreBids = labels.more_bids;
    this.#board.hand.node.ariaLabel = labels.hand;
    this.#menuButton.ariaLabel = labels.menu;
    this.sheet.closer.ariaLabel = labels.close;
    this.#host.welcomed?.(welcome);
  }

  /**
   * @param {import("./messages.js").Push} push
   * @param {boolean} fresh
   */
  #pushed(push, fresh) {
    const before = this.#newest;
    this.#newest = push;
    this.table.set(String(push.table));
    if (before?.step !== push.step) this.#toast.textContent = "";
    this.#host.pushed?.(push);
    this.#display.add(push);
    if (before?.table !== push.table) this.#afterTurning();
    this.#afterTurning = () => {};
    if (!fresh) return;
    clearTimeout(this.#timer);
    this.#banner.textContent = "";
    // A tap that was meant for the screen before the sleep must not land on this one.
    const wake = () => {
      this.#online = true;
      this.#lockOrFree();
    };
    this.#timer = setTimeout(wake, before ? WAKING_MS : 0);
  }

  #lost() {
    if (!this.#online && this.#banner.textContent) return;
    this.#online = false;
    this.#lockOrFree();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#banner.textContent = this.#display.labels?.offline ?? "…";
    }, BANNER_AFTER_MS);
  }

  /** @param {string} words */
  #dismissed(words) {
    clearTimeout(this.#timer);
    this.#banner.textContent = "";
    this.sheet.close();
    this.#root.replaceChildren(element("p", { className: "farewell", role: "alert" }, icon("rosette"), words));
  }
}
