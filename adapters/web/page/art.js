// The deck's drawings, and the small things made from them.

import { element } from "./dom.js";

const BACK_PIXELS = { width: 240, height: 372 };
const PREPARE_AFTER_MS = 300;
const PREPARE_EVERY_MS = 20;

/** @type {Record<string, string>} */
let drawings = {};
/** @type {Map<string, string>} */
const addresses = new Map();
/** @type {HTMLImageElement[]} Held, so that the browser keeps them parsed. */
const prepared = [];

export async function loadDeck() {
  drawings = await (await fetch(new URL("deck.json", import.meta.url))).json();
  await flattenBack();
  setTimeout(prepareDrawings, PREPARE_AFTER_MS);
}

/** A deal shows the back some twenty times at once, and its tiling is the slowest of the drawings. */
async function flattenBack() {
  const [image, canvas] = [picture("back"), element("canvas", BACK_PIXELS)];
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const flat = await new Promise((made) => canvas.toBlob(made));
  if (flat) addresses.set("back", URL.createObjectURL(flat));
}

/** A drawing is slow the first time it shows, which would stall a deal. So each is made ready in a quiet moment. */
async function prepareDrawings() {
  const pen = element("canvas", { width: 8, height: 8 }).getContext("2d");
  for (const name of Object.keys(drawings)) {
    const image = picture(name);
    prepared.push(image);
    await image.decode().then(
      () => pen?.drawImage(image, 0, 0, 8, 8),
      () => {},
    );
    await new Promise((next) => setTimeout(next, PREPARE_EVERY_MS));
  }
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
