// The form that starts a match. What each game offers comes from the server.

import { byId, element, fill } from "./dom.js";

/**
 * @typedef {import("./messages.js").Field} Field
 * @typedef {Field["default"]} Value
 */

/** @type {Field[]} The first is the game. */
let fields = [];
/** @type {Record<string, Value>} Only what differs from the usual, so that each game starts from its own. */
let picked = {};

export const pickedOptions = () => picked;

/**
 * @param {Field[]} form
 * @param {Record<string, Value>} kept
 */
export function drawForm(form, kept) {
  [fields, picked] = [form, { ...kept }];
  fill(byId("games"), drawChoices(fields[0]));
  drawOtherFields();
}

/** Every option that suits the chosen game. */
export function chosenOptions() {
  return Object.fromEntries(fields.filter((field) => offered(field).length).map((f) => [f.name, chosen(f).value]));
}

function mode() {
  const [games] = fields;
  return String(games.choices.some((choice) => choice.value === picked.mode) ? picked.mode : games.default);
}

/** @param {Field} field */
const offered = (field) => field.choices.filter((choice) => choice.modes.includes(mode()));
/** @param {Field} field */
const usual = (field) => field.usual[mode()];

/** @param {Field} field */
function chosen(field) {
  const find = (/** @type {Value} */ value) => offered(field).find((choice) => choice.value === value);
  return find(picked[field.name]) ?? find(usual(field)) ?? offered(field)[0];
}

/**
 * @param {Field} field
 * @param {Value} value
 */
function pick(field, value) {
  if (value === usual(field)) delete picked[field.name];
  else picked[field.name] = value;
  if (field.look === "games") drawOtherFields();
  else sayWhatDiffers();
}

function drawOtherFields() {
  const open = fields.filter((field) => field.look !== "games" && offered(field).length > 1);
  const draw = (/** @type {Field} */ field) => (field.look === "switch" ? drawSwitch(field) : drawChoices(field));
  fill(byId("fields"), ...open.filter((field) => !field.advanced).map(draw));
  fill(byId("advanced"), ...open.filter((field) => field.advanced).map(draw));
  sayWhatDiffers();
}

function sayWhatDiffers() {
  const said = fields
    .filter((field) => field.advanced && offered(field).length && chosen(field).value !== usual(field))
    .map((field) => {
      const { value, label } = chosen(field);
      return field.look !== "switch" ? label : value ? field.label : `${field.label} (${label.toLowerCase()})`;
    });
  byId("unusual").textContent = said.join(" · ");
}

/** @param {Field} field */
function drawChoices(field) {
  const labels = offered(field).map((choice) => {
    const input = element("input", { type: "radio", name: field.name, checked: choice === chosen(field) });
    input.onchange = () => pick(field, choice.value);
    const about = choice.note ? [element("em", {}, choice.aside), element("small", {}, choice.note)] : [];
    return element("label", {}, input, element("span", {}, choice.label), ...about);
  });
  const properties = { name: field.name, className: `as-${field.look}` };
  return element("fieldset", properties, element("legend", {}, field.label), element("div", "options", ...labels));
}

/** @param {Field} field */
function drawSwitch(field) {
  const input = element("input", { type: "checkbox", checked: Boolean(chosen(field).value) });
  input.onchange = () => pick(field, input.checked);
  return element("label", "as-switch", input, element("span", {}, field.label), element("small", {}, field.note));
}
