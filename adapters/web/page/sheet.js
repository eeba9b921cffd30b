// The sheet that slides over the table, and the bot's ordinary screens that it shows.

import { icon } from "./art.js";
import { element, fill } from "./dom.js";
import { guardAgainstSecondTap } from "./taps.js";
import { richText } from "./text.js";

// For signs that only an emoji font has.
const PLAIN_SIGNS = new Map([
  ["⏮", "|◀"],
  ["⏭", "▶|"],
]);

/**
 * A screen as a chat shows it: a picture, its text and its buttons.
 * @param {import("./messages.js").Page} page
 * @param {(id: string) => void} press
 * @param {string} described The label of the picture's description.
 */
export function pageView({ picture, alt, text, buttons }, press, described) {
  const description = alt && element("details", { open: !picture }, element("summary", {}, described), alt);
  return element(
    "div",
    "page",
    picture && element("img", { className: "picture", src: picture, alt }),
    element(
      "div",
      "beside",
      element("div", "words", element("p", "text", ...richText(text)), description),
      ...buttonRows(buttons, press),
    ),
  );
}

/**
 * @param {import("./messages.js").Button[][]} rows
 * @param {(id: string) => void} press
 */
export function buttonRows(rows, press) {
  return rows.map((row) => element("div", "row", ...row.map((each) => control(each, each.tone, press))));
}

/**
 * A button or, if it has an address, a link.
 * @param {import("./messages.js").Button} button
 * @param {string} className
 * @param {(id: string) => void} press
 */
export function control({ label, id, enabled, url }, className, press) {
  if (url) return element("a", { className, href: url, target: "_blank", rel: "noreferrer" }, label);
  return element(
    "button",
    { className, disabled: !enabled, onclick: () => press(id) },
    PLAIN_SIGNS.get(label) ?? label,
  );
}

/** An open sheet is a step in the browser's history, so Back closes it. */
export class Sheet {
  #body = element("div", "body");
  #remark = element("p", { className: "remark", role: "status" });
  closer = element("button", { className: "close", onclick: () => this.close() }, icon("close"));
  node = element("dialog", { id: "sheet" }, this.closer, this.#body, this.#remark);
  #leaving = Promise.resolve();

  constructor() {
    this.node.addEventListener("click", (event) => event.target === this.node && this.close());
    this.node.oncancel = (event) => {
      event.preventDefault();
      this.close();
    };
    addEventListener("popstate", () => history.state?.sheet || this.node.close());
    if (history.state?.sheet) history.replaceState({ ...history.state, sheet: false }, "");
    document.body.append(this.node);
  }

  get isOpen() {
    return this.node.open;
  }

  /**
   * @param {string} title
   * @param {...Node} content
   */
  async open(title, ...content) {
    await this.#leaving;
    const buttons = () => [...this.#body.querySelectorAll("button")];
    const focused = buttons().findIndex((button) => button.matches(":focus"));
    const count = buttons().length;
    fill(this.#body, title && element("h2", {}, title), ...content);
    this.remark("");
    if (!this.isOpen) {
      history.pushState({ ...history.state, sheet: true }, "");
      this.node.showModal();
    }
    // While pages are turned, the keyboard stays where it was.
    const same = count === buttons().length ? buttons()[focused] : undefined;
    const inviting = buttons().find((button) => button.matches(":is(.green, .blue):enabled"));
    (same && !same.disabled ? same : (inviting ?? this.closer)).focus();
  }

  /** Resolves once the history has stepped back. */
  close() {
    if (this.isOpen) {
      guardAgainstSecondTap();
      this.node.close();
      this.#leaving = new Promise((left) => addEventListener("popstate", () => left(), { once: true }));
      history.back();
    }
    return this.#leaving;
  }

  /**
   * @param {string} words
   * @param {boolean} refused
   */
  remark(words, refused = false) {
    this.#remark.textContent = words;
    this.#remark.classList.toggle("refused", refused);
  }
}
