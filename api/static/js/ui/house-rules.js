// Labels for the house rules. Their defaults, their ranges and what they do all belong to the server.

import { field, html, select } from "./dom.js";
import { points } from "./words.js";

// `blank` is what null means, for the options that take it.
const OPTIONS = {
  target_score: { label: "Points to win" },
  losing_score: { label: "Lose on falling to", blank: "Never", negative: true },
  max_hands: { label: "Most hands" },
  nil_allowed: { label: "Nil bids", choices: { true: "Allowed", false: "Not allowed" } },
  nil_value: { label: "Points for Nil" },
  failed_nil_tricks: {
    label: "A failed Nil's tricks",
    choices: { bags: "Are bags", contract: "Help partner", ignored: "Do not count" },
  },
  bag_limit: { label: "Bags for a penalty", blank: "No penalty" },
  bag_penalty: { label: "Bag penalty" },
  bag_overflow: { label: "Bags past the limit", choices: { carry: "Carry over", reset: "Are dropped" } },
  spade_lead: {
    label: "Spades may be led",
    choices: { after_trump: "After a trump", after_any_spade: "After a spade", any_time: "At any time" },
  },
  min_team_bid: { label: "Lowest team bid" },
  max_team_bid: { label: "Highest team bid", blank: "No limit" },
};

export const ruleLabel = (name) => OPTIONS[name]?.label;

export function ruleFields(rules) {
  return Object.entries(OPTIONS).map(([name, { label, blank, choices, negative }]) => {
    if (choices) return field(label, select(name, choices, rules[name]));
    const inputmode = negative ? null : "numeric";
    // Not type="number", which passes off whatever it cannot read as an empty field.
    return field(label, html("input", { name, type: "text", inputmode, value: rules[name], placeholder: blank }));
  });
}

/** Text that is no whole number stays text, and the server says what is wrong with it. */
function numberIn(text, negative) {
  if (!/^[-+−]?\d+(,\d{3})*$/.test(text)) return text;
  const number = Number(text.replace("−", "-").replaceAll(",", ""));
  return negative ? -Math.abs(number) : number;
}

/** The rules that a form's fields hold. An empty field that cannot be null is left to its default. */
export function readRules(formData) {
  const rules = {};
  for (const [name, { blank, choices, negative }] of Object.entries(OPTIONS)) {
    const text = formData.get(name)?.trim();
    if (text && choices) rules[name] = "true" in choices ? text === "true" : text;
    else if (text) rules[name] = numberIn(text, negative);
    else if (text === "" && blank) rules[name] = null;
  }
  return rules;
}

export function ruleList(rules) {
  const entry = ([name, { label, blank, choices }]) => [
    html("dt", {}, label),
    html("dd", {}, rules[name] === null ? blank : (choices?.[rules[name]] ?? points(rules[name]))),
  ];
  return html("dl.rule-list", {}, Object.entries(OPTIONS).map(entry));
}
