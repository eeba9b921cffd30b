// The practice page: a start with the ways to play, and the live table behind it.

import { cardFace, emblem, loadDeck } from "./art.js";
import { byId, fill } from "./dom.js";
import { chosenOptions, drawForm, pickedOptions } from "./form.js";
import { Table } from "./table.js";
import { guardAgainstSecondTap } from "./taps.js";

/** @typedef {import("./messages.js").Reply} Reply */

const COVER = ["1o", "12c", "11e", "1b"];

const language = /** @type {HTMLSelectElement} */ (byId("language"));
const player = /** @type {HTMLInputElement} */ (byId("player"));
const tiles = [...byId("tiles").querySelectorAll("button")];
let hasTable = false;
let asking = false;

await loadDeck();
const table = new Table(byId("table"), {
  credentials: () => ({}),
  welcomed: () => drawStart(),
  pushed({ state }) {
    hasTable = Boolean(state);
    // A visit begins at the table if a match is in play there, and a reload stays where it was.
    if (!history.state) history.replaceState({ atTable: state?.kind === "play" }, "");
    showView();
  },
  press: (id) => (id.startsWith("page:") ? ask("press", { id, options: chosenOptions() }) : undefined),
  turnedToTable: () => go(true),
  goHome: () => go(false),
  remark(words, refused) {
    byId("notice").textContent = words;
    byId("notice").classList.toggle("refused", refused);
  },
});

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} Null while the game is not running, which the table's banner tells.
 */
async function call(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, post).catch(() => null);
  if (response && !response.ok) throw new Error(await response.text());
  return response?.json() ?? null;
}

/** @type {(path: string, body: object) => Promise<Reply | null>} */
const ask = (path, body) => call(path, { ...body, language: language.value, player: player.value });

/** @param {boolean} atTable */
function go(atTable) {
  hasTable ||= atTable;
  if (history.state?.atTable !== atTable) history.pushState({ atTable }, "");
  showView();
}

function showView() {
  const atTable = hasTable && Boolean(history.state?.atTable);
  const arrives = !atTable && byId("home").hidden;
  byId("table").hidden = !atTable;
  byId("home").hidden = atTable;
  byId("start").classList.toggle("newcomer", !hasTable);
  if (arrives) drawStart();
}

async function drawStart() {
  /** @type {import("./messages.js").Menu | null} */
  const menu = await call("menu");
  if (!menu) return;
  const { labels, kept, live } = menu;
  document.title = labels.title;
  for (const node of byId("home").querySelectorAll("[data-label]")) {
    node.textContent = labels[node.getAttribute("data-label") ?? ""];
  }
  for (const tile of tiles) tile.dataset.waiting = live.includes(tile.dataset.kind ?? "") ? labels.waiting : "";
  byId("back").hidden = !live.includes("friendly");
  if (language.value === menu.language) return;
  language.ariaLabel = labels.language;
  fill(language, ...Object.entries(menu.languages).map(([code, name]) => new Option(name, code)));
  language.value = menu.language;
  Object.assign(player, { value: kept.player, placeholder: labels.unnamed });
  drawForm(menu.form, kept.options);
}

/** @param {string} name */
const command = (name) => async () => {
  if (asking) return;
  guardAgainstSecondTap();
  asking = true;
  const options = name === "learn" ? { mode: chosenOptions().mode } : {};
  const reply = await ask("command", { name, options }).finally(() => (asking = false));
  if (reply) table.deliver(reply);
};

byId("first-hand").onclick = byId("learn").onclick = command("learn");
byId("today").onclick = command("today");
byId("chips").onclick = command("daily");
byId("top").onclick = command("top");
byId("profile").onclick = command("profile");
byId("ladder").onclick = () => table.press("page:ladder");
byId("back").onclick = () => table.press("page:back:friendly");
byId("rules").onclick = () => table.press("page:rules");
byId("notice").onclick = () => fill(byId("notice"));
byId("form").onsubmit = (event) => {
  event.preventDefault();
  table.press("page:deal");
};
byId("form").onchange = () => {
  fill(byId("notice"));
  call("keep", { options: pickedOptions(), player: player.value });
};
// Enter after a name would deal.
player.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("more").querySelector("summary")?.focus();
};
language.onchange = async () => {
  await call("keep", { language: language.value });
  fill(language);
  table.connection.connect();
};
addEventListener("popstate", showView);

for (const tile of tiles) tile.prepend(emblem(tile.dataset.emblem ?? ""));
for (const [n, card] of COVER.entries()) {
  byId("cover")
    .appendChild(cardFace(card))
    .style.setProperty("--off", String(n - 1.5));
}
// The first release kept the name and the language in the browser.
const old = JSON.parse(localStorage.getItem("tute") ?? "{}");
if (old.player || old.language) await call("keep", { player: old.player, language: old.language });
localStorage.removeItem("tute");
table.connection.connect();
