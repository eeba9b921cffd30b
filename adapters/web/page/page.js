// Shows the screens that the server sends, and sends presses back. It knows no rule and no word of its own.

import { $, download } from "/dom.js";
import { chosenOptions, drawForm, pickedOptions } from "/form.js";
import { dropRefusal, notify } from "/notice.js";
import { screenIn } from "/screen.js";
import { Offline, call, follow } from "/server.js";
import { guardAgainstSecondTap } from "/taps.js";
import { atTable, closePage, go, openPage, tableIs } from "/views.js";

const drawTable = screenIn($("table"), pressOnScreen);
const drawPage = screenIn($("page"), pressOnScreen);
const giveUp = $("table").querySelector(".give-up");

let table = { version: "", live: [] };

// Asking

function pressOnScreen(button, { id, part }) {
  // Pages may be turned as fast as one likes. The table says what a move did, so its toast is left out.
  send(button, "press", { id }, { guard: !$("sheet").open, toasts: part === "foot" });
}

async function send(button, path, body, { guard = true, toasts = true } = {}) {
  if (button.ariaBusy) return;
  if (guard) guardAgainstSecondTap();
  button.ariaBusy = "true";
  notify("");
  try {
    const options = path === "press" ? chosenOptions() : {};
    const reply = await call(path, { options, ...body, language: $("language").value, player: $("player").value });
    await deliver(reply, toasts);
  } catch (error) {
    if (!(error instanceof Offline)) notify(error.message, true);
  }
  button.ariaBusy = null;
}

async function deliver({ page, hand, notice, toast, refused, document }, toasts) {
  let remark = notice || (toasts ? toast : "");
  if (page && (page.picture || page.buttons.length)) {
    drawPage(page);
    openPage();
  } else if (page) {
    // A few words need no page of their own.
    remark = page.text.map((span) => span.text).join("");
    guardAgainstSecondTap();
    closePage();
  } else if (hand && (!atTable() || $("sheet").open)) {
    guardAgainstSecondTap();
    const before = table;
    const asked = await call("table");
    if (table === before) showTable(asked); // else `follow` may have brought a newer one
    go("table");
  }
  if (document) download(document);
  notify(remark, refused);
}

// Showing

function showTable(newest) {
  if (newest.screen && newest.version !== table.version) {
    drawTable(newest.screen);
    dropRefusal();
  }
  table = newest;
  $("start").classList.toggle("newcomer", !table.screen);
  $("back").hidden = !table.live.includes("friendly");
  for (const tile of $("tiles").children) tile.classList.toggle("waiting", table.live.includes(tile.dataset.kind));
  giveUp.hidden = !["friendly", "ladder"].includes(table.kind);
  tableIs(table);
}

async function connect() {
  await bringOldChoices();
  const { language, languages, labels, form, welcome, kept } = await call("menu");
  document.documentElement.lang = language;
  document.title = labels.title;
  for (const node of document.querySelectorAll("[data-label]")) node.textContent = labels[node.dataset.label];
  for (const tile of $("tiles").children) tile.dataset.waiting = labels.waiting;
  $("close").ariaLabel = labels.close;
  $("language").ariaLabel = labels.language;
  $("language").replaceChildren(...Object.entries(languages).map(([code, name]) => new Option(name, code)));
  $("language").value = language;
  Object.assign($("player"), { value: kept.player, placeholder: labels.unnamed });
  $("welcome").querySelector("img").src = welcome.picture ?? "/icon.svg";
  $("welcome").querySelector("p").textContent = welcome.text.map((span) => span.text).join("");
  drawForm(form, kept.options);
  await call("resume", {});
}

// The first release kept them in the browser.
async function bringOldChoices() {
  const { player, language } = JSON.parse(localStorage.getItem("tute") ?? "{}");
  if (player || language) await call("keep", { player, language });
  localStorage.removeItem("tute");
}

// The page's own controls

const command = (name) => (event) => send(event.currentTarget, "command", { name });
const press = (id) => (event) => send(event.currentTarget, "press", { id: `page:${id}` });
const unlessOffline = (error) => error instanceof Offline || notify(error.message, true);

$("first-hand").onclick = $("learn").onclick = command("learn");
$("today").onclick = command("today");
$("chips").onclick = command("daily");
$("top").onclick = command("top");
$("profile").onclick = command("profile");
$("ladder").onclick = press("ladder");
$("back").onclick = press("back:friendly");
$("rules").onclick = (event) => press(atTable() ? "rules:table" : "rules")(event);
giveUp.onclick = press("give-up");
$("new").onclick = () => {
  go("start");
  notify("");
};
$("form").onsubmit = (event) => {
  event.preventDefault();
  send($("deal"), "press", { id: "page:deal" });
};
$("form").onchange = () => {
  notify("");
  call("keep", { options: pickedOptions(), player: $("player").value }).catch(unlessOffline);
};
// Enter after a name would deal, and give up the match in play.
$("player").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  $("more").querySelector("summary").focus();
};
$("language").onchange = () => {
  notify("");
  call("keep", { language: $("language").value }).then(connect).catch(unlessOffline);
};

follow(connect, showTable);
