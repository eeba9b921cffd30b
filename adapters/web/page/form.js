// The form that starts a match. What each game offers comes from the server.

import { $, element } from "/dom.js";

let fields = [];
let picked = {}; // only what differs from the usual, so that each game starts from its own

export const pickedOptions = () => picked;

export function drawForm(form, kept) {
  [fields, picked] = [form, { ...kept }];
  const games = fields.find((field) => field.look === "games");
  $("games").replaceChildren(drawChoices(games));
  drawRest();
}

// Every option that suits the chosen game.
export function chosenOptions() {
  return Object.fromEntries(fields.filter((field) => offered(field).length).map((f) => [f.name, chosen(f).value]));
}

function mode() {
  const games = fields.find((field) => field.look === "games");
  return games.choices.some((choice) => choice.value === picked.mode) ? picked.mode : games.default;
}

const offered = (field) => field.choices.filter((choice) => choice.modes.includes(mode()));
const usual = (field) => field.usual[mode()];

function chosen(field) {
  const find = (value) => offered(field).find((choice) => choice.value === value);
  return find(picked[field.name]) ?? find(usual(field));
}

function pick(field, value) {
  if (value === usual(field)) delete picked[field.name];
  else picked[field.name] = value;
  if (field.look === "games") drawRest();
  else sayWhatDiffers();
}

function drawRest() {
  const open = fields.filter((field) => field.look !== "games" && offered(field).length > 1);
  const draw = (field) => (field.look === "switch" ? drawSwitch(field) : drawChoices(field));
  $("fields").replaceChildren(...open.filter((field) => !field.advanced).map(draw));
  $("advanced").replaceChildren(...open.filter((field) => field.advanced).map(draw));
  sayWhatDiffers();
}

function sayWhatDiffers() {
  const differs = (field) => field.advanced && offered(field).length && chosen(field).value !== usual(field);
  const said = (field) => {
    const { value, label } = chosen(field);
    return field.look !== "switch" ? label : value ? field.label : `${field.label} (${label.toLowerCase()})`;
  };
  $("unusual").textContent = fields.filter(differs).map(said).join(" · ");
}

function drawChoices(field) {
  const labels = offered(field).map((choice) => {
    const input = element("input", { type: "radio", name: field.name, checked: choice === chosen(field) });
    input.onchange = () => pick(field, choice.value);
    const about = choice.note ? [element("em", {}, choice.aside), element("small", {}, choice.note)] : [];
    return element("label", {}, input, element("span", {}, choice.label), ...about);
  });
  const choices = element("div", { className: "choices" }, ...labels);
  return element("fieldset", { name: field.name, className: `as-${field.look}` }, element("legend", {}, field.label), choices);
}

function drawSwitch(field) {
  const input = element("input", { type: "checkbox", checked: chosen(field).value });
  input.onchange = () => pick(field, input.checked);
  const words = [element("span", {}, field.label), element("small", {}, field.note)];
  return element("label", { className: "as-switch" }, input, ...words);
}
