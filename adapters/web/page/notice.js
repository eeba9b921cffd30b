// One remark at a time. It stands above a screen's text or above Deal, so that it is in view and covers no button.

import { $ } from "/dom.js";

const notice = $("notice");

export function notify(words, refused = false) {
  const screen = $("sheet").open ? $("page") : $("table").hidden ? null : $("table");
  const holder = screen?.querySelector(".words") ?? $("dealing");
  if (notice.parentNode !== holder) holder.prepend(notice);
  Object.assign(notice, { textContent: words, className: refused ? "refused" : "" });
  if (screen && words) holder.scrollTop = 0;
}

// "It's not your turn" stops being true when the table moves on.
export function dropRefusal() {
  if (notice.className && $("table").contains(notice)) notify("");
}

notice.onclick = () => notify("");
