// Draws one of the bot's screens: a picture, its buttons and its text.

import { $, element } from "/dom.js";

const PARTS = ["cards", "calls", "foot"];

// Returns the function that draws in `holder`. `press` is given a button's element and its description.
export function screenIn(holder, press) {
  holder.append($("screen").content.cloneNode(true));
  const part = (name) => holder.querySelector(`.${name}`);

  function drawButton(button, place) {
    const made = element("button", { className: button.tone, disabled: !button.enabled }, button.label);
    made.dataset.place = place;
    made.onclick = () => press(made, button);
    return made;
  }

  return (screen) => {
    const focused = document.activeElement;
    Object.assign(part("picture"), { hidden: !screen.picture, alt: screen.alt });
    if (screen.picture) part("picture").src = screen.picture;
    part("text").replaceChildren(...screen.text.map((span) => element(span.bold ? "b" : "span", {}, span.text)));
    part("described").hidden = !screen.alt;
    if (screen.alt && !screen.picture) part("described").open = true;
    part("described p").textContent = screen.alt;
    for (const name of PARTS) {
      const rows = screen.buttons.filter((row) => row[0].part === name);
      const drawRow = (row, r) => row.map((button, b) => drawButton(button, `${name}-${r}-${b}`));
      part(name).replaceChildren(...rows.map((row, r) => element("div", { className: "row" }, ...drawRow(row, r))));
    }
    // The picture leaves room for the rows that last, and so keeps its size when a song comes and goes.
    holder.style.setProperty("--rows", part("cards").children.length + part("foot").children.length);
    holder.classList.toggle("hand", part("cards").children.length > 0);
    part("words").scrollTop = 0;
    linkCards(part("picture"), screen.spots, part("cards").querySelectorAll("button"));
    if (document.activeElement === document.body) focusIn(holder, !focused.dataset.parked && focused.dataset.place);
  };
}

// The keyboard stays where it was, unless that button is gone or is a card that can't be played.
export function focusIn(holder, place) {
  const first = (selector) => holder.querySelector(`.buttons ${selector}:enabled`);
  const same = first(`[data-place="${place}"]`);
  const inviting = holder.querySelector(".cards .blue") ?? first(".green") ?? first(".blue");
  const idle = same?.matches(".cards .plain") && inviting;
  const target = (idle ? null : same) ?? inviting ?? first("button");
  target?.focus({ preventScroll: true });
  // Put here for want of a card, it should move on when something better comes.
  if (target && target !== same && !target.closest(".cards")) target.dataset.parked = "yes";
}

// A tap on a card in the picture is a tap on its button.
function linkCards(picture, spots, buttons) {
  const buttonAt = (event) => {
    const [x, y] = [event.offsetX / picture.width, event.offsetY / picture.height];
    const within = ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height;
    return buttons[spots.findLastIndex(within)]; // where rows overlap, the later lies on top
  };
  picture.onclick = (event) => buttonAt(event)?.click();
  picture.onmousemove = (event) => picture.classList.toggle("on-card", buttonAt(event)?.disabled === false);
}
