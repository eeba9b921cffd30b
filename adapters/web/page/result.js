// The end of a hand or of the match.

import { beads, cardFace, portrait } from "./art.js";
import { element } from "./dom.js";
import { control } from "./sheet.js";
import { richText } from "./text.js";

/**
 * @param {import("./messages.js").Result} result
 * @param {(id: string) => void} press
 */
export function resultView(result, press) {
  const fan = result.cards.map((card, n) => {
    const face = cardFace(card);
    face.style.setProperty("--off", String(n - (result.cards.length - 1) / 2));
    return face;
  });
  const buttons = result.buttons.map((each) => control(each, each.tone === "green" ? "go gold" : "go quiet", press));
  return [
    element(
      "div",
      "verdict",
      element("div", { className: "fan overlapped", ariaHidden: "true" }, ...fan),
      element("h1", {}, result.headline),
      element("p", {}, result.verdict),
    ),
    element(
      "div",
      "account",
      element("div", "paper", sumTable(result)),
      result.gain && levelBar(result.gain),
      element("p", "gains", ...richText(result.notes)),
      element("div", "onward", ...buttons),
    ),
  ];
}

/** @param {import("./messages.js").Gain} gain */
function levelBar({ points, level, before, after }) {
  const bar = element("span", { className: "track", ariaHidden: "true" }, element("i", "earned"), element("i", "had"));
  bar.style.cssText = `--before: ${before}; --after: ${after}`;
  return element("p", "gain", element("b", {}, points), bar, element("span", {}, level));
}

/** @param {import("./messages.js").Result} result */
function sumTable({ sides, headings, goal, counts_losses }) {
  const names = sides.map(({ faces, team, name, tally }) =>
    element(
      "th",
      { scope: "col" },
      element("span", "faces", ...faces.map((face) => portrait(face, team))),
      element("bdi", {}, name),
      beads(tally, goal),
    ),
  );
  const rows = headings.map((heading, n) => {
    const decides = n === headings.length - 1;
    const figures = sides.map(({ figures, won, note }) =>
      element("td", decides && won ? "won" : "", figures[n], decides && note && element("small", {}, note)),
    );
    return element("tr", {}, element("th", { scope: "row" }, heading), ...figures);
  });
  const head = element("thead", {}, element("tr", {}, element("td"), ...names));
  return element("table", `of-${sides.length} ${counts_losses ? "losses" : ""}`, head, element("tbody", {}, ...rows));
}
