// A seat opened from a chat: signs in by its link, by Telegram, or by the session that either gave.

import { loadDeck } from "./art.js";
import { byId, remembered } from "./dom.js";
import { Table } from "./table.js";
import { initData, startMiniApp } from "./telegram.js";

const session = remembered("localStorage", `tute.session:${location.pathname}`);
const fragment = new URLSearchParams(location.hash.slice(1));
const query = new URLSearchParams(location.search);
/** @type {Partial<import("./messages.js").Hello>} Sent until they have been exchanged for a session. */
let firstTime = { link: fragment.get("link") ?? "", init_data: initData };

if (initData) startMiniApp();
// A newer link that opens in this tab changes only the fragment.
addEventListener("hashchange", () => location.hash.includes("link=") && location.reload());

await loadDeck();
const table = new Table(byId("table"), {
  credentials: () => ({ ...firstTime, session: session.get() }),
  welcomed(welcome) {
    if (welcome.session) session.set(welcome.session);
    if (firstTime.link) history.replaceState(history.state, "", location.pathname);
    firstTime = {};
  },
});
const asked = fragment.get("table") ?? query.get("table") ?? new URLSearchParams(initData).get("start_param");
if (asked && /^\d{1,15}$/.test(asked)) table.table.set(asked);
table.connection.connect();
