// The deck's drawings, and the small things made from them.

import { element } from "./dom.js";

/** @type {Record<string, string>} */
let drawings = {};
/** @type {Map<string, string>} */
const addresses = new Map();

export async function loadDeck() {
  drawings = await (await fetch(new URL("deck.json", import.meta.url))).json();
}

/**
 * @param {string} name A card, a suit, "back", or "face" and a number.
 * @param {string} className
 */
function picture(name, className = "") {
  const src = addresses.get(name) ?? URL.createObjectURL(new Blob([drawings[name]], { type: "image/svg+xml" }));
  addresses.set(name, src);
  return element("img", { src, alt: "", draggable: false, className });
}

/** @param {string} card */
const rankOf = (card) => card.slice(0, -1);
/** @param {string} card */
const suitOf = (card) => card.slice(-1);

/**
 * A card's face, or the back for "". The parent sets its width as `--card`.
 * @param {string} card
 */
export function cardFace(card) {
  if (!card) return element("span", "card", picture("back"));
  const court = rankOf(card).length > 1;
  return element(
    "span",
    `card suit-${suitOf(card)} ${court ? "court" : ""}`,
    picture(card),
    element("b", {}, rankOf(card)),
    court && picture(suitOf(card), "pip"),
  );
}

/**
 * @param {string} card
 * @param {string} className
 */
export const miniCard = (card, className = "") =>
  element("span", `mini suit-${suitOf(card)} ${className}`, rankOf(card), picture(suitOf(card)));

/** @param {string} suit */
export const emblem = (suit) => element("span", "emblem", picture(suit));

/**
 * @param {number} face
 * @param {string} team
 */
export const portrait = (face, team) => element("span", `portrait ${team}`, picture(`face${face}`));

/** @param {"crown" | "rosette" | "computer" | "menu" | "arrow" | "close"} name Drawn by the style sheet. */
export const icon = (name) => element("i", `icon icon-${name}`);

/**
 * A tally of hands, as filled and empty beads. A match of one hand has none.
 * @param {number} tally
 * @param {number} goal
 */
export function beads(tally, goal) {
  if (goal < 2) return null;
  const row = Array.from({ length: goal }, (_, n) => element("i", n < tally ? "full" : ""));
  return element("span", { className: "beads", role: "img", ariaLabel: `${tally}/${goal}` }, ...row);
}
