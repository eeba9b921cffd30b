// Shows the screens that the server sends, and sends presses back. It knows no rule and no word of its own.

const $ = (id) => document.getElementById(id);
const kept = JSON.parse(localStorage.getItem("tute") ?? "{}"); // language, player, options
let menu = null;
let table = { version: "", playing: false, screen: null };
let choosing = false;

function keep(changes) {
  localStorage.setItem("tute", JSON.stringify(Object.assign(kept, changes)));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function call(path, body) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...body, language: menu.language, player: kept.player }),
  };
  const response = await fetch(`/api/${path}`, request);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Screens

function label(root) {
  for (const node of root.querySelectorAll("[data-label]")) node.textContent = menu.labels[node.dataset.label];
}

function draw(holder, screen) {
  if (!holder.firstChild) {
    holder.append($("screen").content.cloneNode(true));
    holder.classList.add("screen");
    label(holder);
  }
  const part = (selector) => holder.querySelector(selector);
  Object.assign(part(".picture"), { hidden: !screen.picture, alt: screen.alt });
  if (screen.picture) part(".picture").src = screen.picture;
  part(".text").replaceChildren(...screen.text.map((span) => element(span.bold ? "b" : "span", {}, span.text)));
  part(".described").hidden = !screen.alt;
  if (screen.alt && !screen.picture) part(".described").open = true;
  part(".described p").textContent = screen.alt;
  const focused = [...holder.querySelectorAll("button")].indexOf(document.activeElement);
  const rows = screen.buttons.map((row) => element("div", { className: "row" }, ...row.map(drawButton)));
  part(".buttons").replaceChildren(...rows);
  holder.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  linkCards(part(".picture"), screen.spots, holder.querySelectorAll("button"));
}

// A tap on a card in the picture is a tap on its button.
function linkCards(picture, spots, buttons) {
  const buttonAt = (event) => {
    const [x, y] = [event.offsetX / picture.width, event.offsetY / picture.height];
    const within = ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height;
    return buttons[spots.findIndex(within)];
  };
  picture.onclick = (event) => buttonAt(event)?.click();
  picture.onmousemove = (event) => picture.classList.toggle("on-card", buttonAt(event)?.disabled === false);
}

function drawButton({ label, id, tone, enabled }) {
  const button = element("button", { className: tone, disabled: !enabled }, label);
  button.onclick = async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    await send("press", { id });
    button.ariaBusy = null;
  };
  return button;
}

function notify(words, refused = false) {
  // A modal dialog covers all that is outside it.
  ($("sheet").open ? $("sheet") : document.body).append($("notice"));
  Object.assign($("notice"), { textContent: words, className: refused ? "refused" : "" });
}

function download({ name, content }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function send(path, body) {
  notify("");
  let reply;
  try {
    reply = await call(path, body);
  } catch (error) {
    notify(error instanceof TypeError ? menu.labels.offline : error.message, true);
    return false;
  }
  if (reply.page) {
    draw($("page"), reply.page);
    if (!$("sheet").open) $("sheet").showModal();
    $("sheet").scrollTop = 0;
  }
  if (reply.document) download(reply.document);
  notify(reply.notice, reply.refused);
  return !reply.refused;
}

function arrange() {
  const starting = choosing || !table.screen;
  $("start").hidden = !starting;
  $("table").hidden = starting;
  $("back").hidden = !table.screen;
  $("concedes").hidden = !table.playing;
}

// The form that starts a match

function drawField(field) {
  const chosen = kept.options?.[field.name] ?? field.default;
  const choices = field.choices.map((choice) => {
    const input = element("input", { type: "radio", name: field.name, checked: choice.value === chosen, choice });
    const note = choice.note && element("small", {}, choice.note);
    return element("label", {}, input, element("span", {}, choice.label), note);
  });
  const className = field.choices.some((choice) => choice.note) ? "choices explained" : "choices";
  return element("fieldset", {}, element("legend", {}, field.label), element("div", { className }, ...choices));
}

function chosenOptions() {
  const inputs = [...$("form").querySelectorAll("input:checked")];
  return Object.fromEntries(inputs.map((input) => [input.name, input.choice.value]));
}

function offerWhatFits() {
  const { mode } = chosenOptions();
  for (const fieldset of $("form").querySelectorAll("fieldset")) {
    const inputs = [...fieldset.elements];
    const fitting = inputs.filter((input) => input.choice.modes.includes(mode));
    for (const input of inputs) input.parentNode.hidden = !fitting.includes(input);
    // What a mode left no choice about was never chosen, so it does not carry over to the next.
    if (fieldset.hidden || !fitting.some((input) => input.checked)) fitting[0].checked = true;
    fieldset.hidden = fitting.length < 2;
  }
}

async function loadMenu() {
  menu = await call(`menu?language=${encodeURIComponent(kept.language ?? "")}`);
  document.documentElement.lang = menu.language;
  document.title = menu.labels.title;
  label(document);
  $("close").ariaLabel = menu.labels.close;
  $("language").ariaLabel = menu.labels.language;
  const languages = Object.entries(menu.languages);
  $("language").replaceChildren(...languages.map(([code, name]) => new Option(name, code)));
  $("language").value = menu.language;
  Object.assign($("player"), { value: kept.player ?? "", placeholder: menu.labels.unnamed });
  $("fields").replaceChildren(...menu.form.filter((field) => !field.advanced).map(drawField));
  $("advanced").replaceChildren(...menu.form.filter((field) => field.advanced).map(drawField));
  offerWhatFits();
  draw($("welcome"), menu.welcome);
  await call("resume", {});
}

function choose(now) {
  choosing = now;
  arrange();
  scrollTo(0, 0);
}

$("form").onchange = () => {
  offerWhatFits();
  keep({ options: chosenOptions(), player: $("player").value });
};
$("form").onsubmit = async (event) => {
  event.preventDefault();
  $("deal").disabled = true;
  if (table.playing) await send("command", { name: "leave" });
  if (await send("command", { name: "solo", options: chosenOptions() })) choose(false);
  $("deal").disabled = false;
};
$("new").onclick = () => choose(true);
$("back").onclick = () => choose(false);
$("rules").onclick = () => send("command", { name: "rules", options: { mode: chosenOptions().mode } });
$("profile").onclick = () => send("command", { name: "profile" });
$("language").onchange = () => {
  keep({ language: $("language").value });
  notify("");
  loadMenu().catch(() => notify(menu.labels.offline, true));
};
$("close").onclick = () => $("sheet").close();
$("sheet").onclick = (event) => event.target === $("sheet") && $("sheet").close();
$("notice").onclick = () => notify("");

// Follows the table for as long as the page is open, across restarts of the game.
for (let connected = false; ; ) {
  try {
    if (!connected) await loadMenu();
    const newest = await call(connected ? `table?seen=${table.version}` : "table");
    if (newest.screen && newest.version !== table.version) draw($("table"), newest.screen);
    table = newest;
    connected = true;
    arrange();
  } catch {
    connected = false;
  }
  $("offline").hidden = connected;
  if (!connected) await new Promise((wake) => setTimeout(wake, 1000));
}
