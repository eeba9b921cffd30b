// The server's words. Where a chat has an emoji for a suit, the page has the deck's own emblem.

import { emblem } from "./art.js";
import { element } from "./dom.js";

/** @type {Map<string, string>} */
let suits = new Map();

/** @param {Record<string, string>} signs The suit of each emoji. */
export function useSigns(signs) {
  suits = new Map(Object.entries(signs));
}

/** @param {string} words */
export function withEmblems(words) {
  const parts = suits.size ? words.split(new RegExp(`(${[...suits.keys()].join("|")})`)) : [words];
  return parts.map((part) => {
    const suit = suits.get(part);
    return suit ? element("span", "sign", emblem(suit), element("span", "unseen", part)) : part;
  });
}

/** @param {import("./messages.js").Span[]} spans */
export function richText(spans) {
  return spans.map(({ text, bold, countdown }) =>
    element(countdown ? "time" : bold ? "b" : "span", {}, ...withEmblems(text)),
  );
}
