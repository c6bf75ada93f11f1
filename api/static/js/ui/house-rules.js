// House rules in players' words. Every label, default and preset comes from the server's catalogue.

import { rulesCatalog } from "../api/games.js";
import { fill, html } from "./dom.js";
import { points } from "./words.js";

let fetched;

/** The answer of `GET /v1/rules`. It is fetched once, unless that fails. */
export function catalog() {
  fetched ??= rulesCatalog().catch((error) => {
    fetched = undefined;
    throw error;
  });
  return fetched;
}

/** Every option's value. A preset and a classic game's view both leave some out. */
export function withDefaults(rules, { options }) {
  return Object.fromEntries(Object.entries(options).map(([name, option]) => [name, name in rules ? rules[name] : option.default]));
}

/** An option named after a switch, as `blind_nil_value` is after `blind_nil`, counts only while that is on. */
export const applies = (name, rules) => !Object.keys(rules).some((other) => rules[other] === false && name.startsWith(`${other}_`));

export function valueLabel(option, value) {
  if (value === null) return option.null_label;
  if (option.type === "boolean") return value ? "Yes" : "No";
  return option.value_labels?.[value] ?? points(value);
}

/** The preset that the rules are nearest to, and the names of the options in which they differ from it. */
export function nearestPreset(rules, known) {
  const all = withDefaults(rules, known);
  const compared = Object.entries(known.presets).map(([preset, presetRules]) => {
    const base = withDefaults(presetRules, known);
    return { preset, changes: Object.keys(all).filter((name) => all[name] !== base[name] && applies(name, all)) };
  });
  return compared.reduce((best, next) => (next.changes.length < best.changes.length ? next : best));
}

/** "Jokers", or "Classic with house rules". */
export function rulesName(rules, known) {
  const { preset, changes } = nearestPreset(rules, known);
  return known.preset_labels[preset].label + (changes.length ? " with house rules" : "");
}

/** Lists a table's rules, with those that differ from the classic game first. It fills in once the catalogue is here. */
export function ruleList(rules) {
  const list = html("dl.rule-list");
  catalog().then((known) => {
    const all = withDefaults(rules, known);
    const changed = (name) => all[name] !== known.options[name].default;
    const entry = (name) => [
      html("dt", {}, known.options[name].label),
      html(changed(name) ? "dd.changed" : "dd", {}, valueLabel(known.options[name], all[name])),
    ];
    const names = Object.keys(all).filter((name) => applies(name, all));
    fill(list, names.sort((one, other) => changed(other) - changed(one)).map(entry));
  });
  return list;
}
