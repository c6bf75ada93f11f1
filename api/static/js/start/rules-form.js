// The choice of game: a preset, any house rules on top of it, and the table's options.
// The fields come from the server's catalogue.

import { recall, remember } from "../storage.js";
import { button, fill, html, segments } from "../ui/dom.js";
import { applies, isOffered, nearestPreset, valueLabel, withDefaults } from "../ui/house-rules.js";
import { TableOptions } from "./options.js";
import { RuleField } from "./rule-field.js";

// Some presets set these, but they suit any game, so a person's own choice of them outlasts a change of preset.
const SUIT_ANY_PRESET = ["target_score", "nil_value", "bag_limit", "bag_penalty"];

/** The server names options as programs do, as in "bidding whiz cannot be used with nil_allowed false." */
function inPlayersWords(message, options) {
  const names = Object.keys(options).join("|");
  const values = Object.values(options)
    .flatMap((option) => option.enum ?? [])
    .join("|");
  return message.replace(new RegExp(`\\b(${names})\\b(?: (false|${values})\\b)?`, "g"), (_, name, value) => {
    const { label, value_labels } = options[name];
    return value === "false" ? `“${label}” turned off` : `“${value_labels?.[value] ?? label}”`;
  });
}

export class RulesForm {
  #known;
  #fields;
  #presets;
  #about = html("p.muted.about");
  #optionsInBrief = html("b");
  #options = new TableOptions();
  #preset;
  #houseRules;
  #details;
  #onChange;

  /** `known` is the catalogue. `onChange(rules)` gets every option's value, now and after each change. */
  constructor(known, onChange) {
    this.#known = known;
    this.#onChange = onChange;
    this.#fields = new Map(Object.entries(known.options).map(([name, option]) => [name, new RuleField(name, option)]));
    const labels = Object.fromEntries(Object.entries(known.preset_labels).map(([name, { label }]) => [name, label]));
    this.#presets = segments("Which Spades?", "preset", labels, null, (preset) => this.#choose(preset));
    this.#presets.classList.add("presets");
    const fields = [...this.#fields.values()].map((field) => field.element);
    this.#details = html(
      "details.options",
      {},
      html("summary", {}, "House rules and turn clock", this.#optionsInBrief),
      html(
        "div.stack",
        { oninput: () => this.#changed() },
        this.#options.element,
        html("div.rules", {}, fields),
        button("", "Reset the house rules and clock", () => this.#reset()),
      ),
    );
    this.element = html("div", {}, this.#presets, this.#about, this.#details);
    this.#show(recall("rules", {}));
  }

  /** The options that differ from the defaults, leaving out any that is mistyped or does not apply. */
  get rules() {
    const all = Object.fromEntries([...this.#fields].map(([name, field]) => [name, field.value]));
    const differs = ([name, value]) => value !== undefined && value !== this.#known.options[name].default;
    return Object.fromEntries(
      Object.entries(all)
        .filter(differs)
        .filter(([name]) => applies(name, all)),
    );
  }

  /** The turn clock and hints, as part of a new game's body. */
  get tableOptions() {
    return this.#options.value;
  }

  /** Brings the first mistyped rule into view. False if there is none. */
  pointOutMistake() {
    const field = [...this.#fields.values()].find(({ value, element }) => value === undefined && !element.hidden);
    field?.showError(field.whatItTakes);
    return this.#reveal(field);
  }

  /** Shows the server's refusal at the rule that caused it. False if none did. */
  blame(problem) {
    const [path, messages] = Object.entries(problem.body?.errors ?? {})[0] ?? [];
    const field = this.#fields.get(path?.replace("rules.", ""));
    field?.showError(inPlayersWords(messages.join(" "), this.#known.options));
    return this.#reveal(field);
  }

  #reveal(field) {
    if (!field) return false;
    this.#details.open = true;
    field.reveal();
    return true;
  }

  /** Keeps the person's house rules, except those that make a game one preset or another. */
  #choose(preset) {
    const { presets } = this.#known;
    const definesAPreset = (name) => !SUIT_ANY_PRESET.includes(name) && Object.values(presets).some((rules) => name in rules);
    const kept = Object.entries(this.#houseRules).filter(([name]) => !definesAPreset(name));
    this.#show({ ...Object.fromEntries(kept), ...presets[preset] });
  }

  #reset() {
    this.#options.reset();
    this.#show(this.#known.presets[this.#preset]);
  }

  #show(rules) {
    for (const [name, value] of Object.entries(withDefaults(rules, this.#known))) this.#fields.get(name).value = value;
    this.#changed();
  }

  #changed() {
    const { options, preset_labels } = this.#known;
    const chosen = withDefaults(this.rules, this.#known);
    for (const [name, field] of this.#fields) field.offer((value) => isOffered(name, value, chosen));
    const all = withDefaults(this.rules, this.#known);
    for (const [name, field] of this.#fields) {
      field.element.hidden = !applies(name, all);
      field.showError(null);
    }
    const { preset, changes } = nearestPreset(all, this.#known);
    this.#preset = preset;
    this.#houseRules = Object.fromEntries(changes.map((name) => [name, all[name]]));
    this.#presets.querySelector(`[value="${preset}"]`).checked = true;
    const change = (name) => `${options[name].label}: ${valueLabel(options[name], all[name])}`;
    fill(
      this.#about,
      preset_labels[preset].help,
      changes.length > 0 && html("b", {}, ` Except for house rules · ${changes.map(change).join(" · ")}`),
    );
    fill(this.#optionsInBrief, this.#options.changes.join(" · "));
    remember("rules", this.rules);
    this.#options.save();
    this.#onChange(all);
  }
}
