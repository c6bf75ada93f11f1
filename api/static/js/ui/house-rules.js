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

/** Every option's value. A preset, and the rules form, give only those that differ from the defaults. */
export function withDefaults(rules, { options }) {
  return Object.fromEntries(
    Object.entries(options).map(([name, option]) => [name, name in rules ? rules[name] : option.default]),
  );
}

// Options that mean nothing while one of the listed options is off (false or null).
const NEEDS = {
  nil_value: ["nil_allowed"],
  failed_nil_tricks: ["nil_allowed"],
  nil_pass: ["nil_allowed", "partners"],
  blind_nil: ["nil_allowed"],
  blind_nil_value: ["nil_allowed", "blind_nil"],
  blind_nil_behind: ["nil_allowed", "blind_nil"],
  blind_nil_pass: ["nil_allowed", "blind_nil", "partners"],
  bag_penalty: ["bag_limit"],
  bag_overflow: ["bag_limit"],
  min_team_bid: ["partners"],
  max_team_bid: ["partners"],
};
const VALUES_FOR_PARTNERS = { bidding: "suicide", failed_nil_tricks: "contract" };

/** Whether an option has any effect under these rules. One that has none is neither shown nor sent. */
export const applies = (name, rules) => (NEEDS[name] ?? []).every((other) => rules[other] !== false && rules[other] !== null);

/** Whether a value of an option makes sense under these rules. */
export const isOffered = (name, value, rules) => rules.partners || VALUES_FOR_PARTNERS[name] !== value;

export function valueLabel(option, value) {
  if (value === null) return option.null_label;
  if (option.type === "boolean") return value ? "Yes" : "No";
  return option.value_labels?.[value] ?? points(value);
}

/** The preset that the rules are nearest to, and the names of the options in which they differ from it. */
export function nearestPreset(rules, known) {
  const all = withDefaults(rules, known);
  const compared = Object.entries(known.presets)
    .map(([preset, presetRules]) => ({ preset, base: withDefaults(presetRules, known) }))
    // However close its numbers are, a partnership preset is never a fair name for cutthroat, nor the reverse.
    .filter(({ base }) => base.partners === all.partners)
    .map(({ preset, base }) => ({
      preset,
      changes: Object.keys(all).filter((name) => all[name] !== base[name] && applies(name, all)),
    }));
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
    const changed = (name) => rules[name] !== known.options[name].default;
    const entry = (name) => [
      html("dt", {}, known.options[name].label),
      html(changed(name) ? "dd.changed" : "dd", {}, valueLabel(known.options[name], rules[name])),
    ];
    const names = Object.keys(known.options).filter((name) => applies(name, rules));
    fill(list, names.sort((one, other) => changed(other) - changed(one)).map(entry));
  });
  return list;
}
