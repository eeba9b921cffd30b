// What is in view: the start or the table, and perhaps a page over it. Each is a step in the browser's history.

import { $ } from "/dom.js";
import { notify } from "/notice.js";
import { focusIn } from "/screen.js";
import { guardAgainstSecondTap } from "/taps.js";

let hasTable = false;
let hasPage = false;

export const atTable = () => !$("table").hidden;

export function go(view) {
  const now = history.state;
  if (now?.page && now.view === view) return closePage();
  if (now?.view !== view) history[now && !now.page ? "pushState" : "replaceState"]({ view }, "");
  arrange();
}

export function openPage() {
  hasPage = true;
  if (!history.state.page) history.pushState({ ...history.state, page: true }, "");
  arrange();
}

export function closePage() {
  if (!$("sheet").open) return;
  $("sheet").close();
  history.back();
}

// A visit begins at the table if a match is in play there, and a reload stays where it was.
export function tableIs({ screen, kind }) {
  hasTable = Boolean(screen);
  if (!history.state) history.replaceState({ view: kind ? "table" : "start" }, "");
  arrange();
}

function arrange() {
  if (history.state.page && !hasPage) history.replaceState({ view: history.state.view }, "");
  const { view, page } = history.state;
  const shown = view === "table" && hasTable ? $("table") : $("start");
  if (!page) $("sheet").close();
  if (shown.hidden) {
    for (const section of [$("start"), $("table")]) section.hidden = section !== shown;
    $("new").ariaCurrent = shown === $("start") ? "page" : null;
    scrollTo(0, 0);
    focusIn(shown);
  }
  if (page && !$("sheet").open) {
    $("sheet").showModal();
    focusIn($("page"));
  }
}

function dismiss() {
  guardAgainstSecondTap();
  closePage();
  notify("");
}

addEventListener("popstate", () => {
  if (!history.state) return;
  const changes = $("sheet").open !== Boolean(history.state.page) || atTable() !== (history.state.view === "table");
  arrange();
  if (changes) notify("");
});
$("close").onclick = dismiss;
$("sheet").onclick = (event) => event.target === $("sheet") && dismiss();
$("sheet").oncancel = (event) => {
  event.preventDefault();
  dismiss();
};
