// What stands just above the hand: the calls, any notes, and the prompt with its clock.

import { emblem, icon, miniCard } from "./art.js";
import { element, fill, fillOnChange } from "./dom.js";
import { songBadges } from "./seats.js";
import { richText, withEmblems } from "./text.js";

/** @typedef {import("./messages.js").Play} Play */

export class Dock {
  #title = element("strong");
  #text = element("span");
  #own = element("span", "own");
  #prompt = element(
    "div",
    "prompt",
    element("span", { className: "clock", ariaHidden: "true" }, element("span", "ring"), element("b", "seconds")),
    element("div", "words", this.#title, this.#text),
    this.#own,
  );
  #calls = element("div", "calls");
  #notes = element("p", "notes");
  #remark = element("p", "remark");
  #asides = element("div", "asides", this.#notes, this.#remark);
  speech = element("div", "speech");
  node = element("div", "dock", this.speech, this.#calls, this.#asides, this.#prompt);

  /**
   * @param {(id: string) => void} press
   * @param {(state: Play) => void} openBids
   */
  constructor(press, openBids) {
    this.press = press;
    this.openBids = openBids;
    this.#remark.onclick = () => this.remark("");
  }

  /**
   * @param {Play} state
   * @param {string} moreBids The label of the button that opens them.
   */
  draw(state, moreBids) {
    const { prompt, calls, bids, notes, seats } = state;
    this.say(prompt.title, prompt.text, prompt.mine);
    fill(this.#own, seats[0].note && element("span", "note", seats[0].note), ...songBadges(seats[0].songs));
    fillOnChange(this.#notes, notes, () => richText(notes));
    this.#calls.dataset.count = String(calls.length + Math.sign(bids.length));
    fillOnChange(this.#calls, calls, () => [
      ...calls.map((call) => this.#call(call)),
      bids.length > 0 &&
        element("button", { className: "go quiet", ariaLabel: moreBids, onclick: () => this.openBids(state) }, "···"),
    ]);
  }

  /** @param {boolean} withRemark */
  notesHeight(withRemark) {
    return (withRemark ? this.#asides : this.#notes).offsetHeight;
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {boolean} mine
   */
  say(title, text = "", mine = false) {
    this.#title.textContent = title;
    fill(this.#text, ...withEmblems(text));
    this.#prompt.classList.toggle("mine", mine);
  }

  /** The turn has been used: nothing is asked any more. */
  relax() {
    this.#prompt.classList.remove("mine");
    fillOnChange(this.#calls, [], () => []);
  }

  /**
   * A hint or a refusal. It stays until the table moves on.
   * @param {string} words
   * @param {boolean} refused
   */
  remark(words, refused = false) {
    fill(this.#remark, ...withEmblems(words));
    this.#remark.classList.toggle("refused", refused);
  }

  /** @param {import("./messages.js").Call} call */
  #call({ label, name, id, look, suit, cards }) {
    return element(
      "button",
      { className: `go ${look}`, ariaLabel: name, onclick: () => this.press(id) },
      suit && emblem(suit),
      element("span", "label", label),
      cards.length > 0 && element("span", "swap", miniCard(cards[0]), icon("arrow"), miniCard(cards[1])),
    );
  }
}
