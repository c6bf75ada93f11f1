// The choice of game: a preset, and any house rules on top of it. It is built from the server's catalogue alone.

import { recall, remember } from "../storage.js";
import { button, fill, html, segments } from "../ui/dom.js";
import { applies, nearestPreset, valueLabel, withDefaults } from "../ui/house-rules.js";
import { RuleField } from "./rule-field.js";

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
  #reset = button("", "Reset the house rules", () => this.#show(this.#known.presets[this.#preset]));
  #preset;
  #details;

  /** `known` is the catalogue. `extras` are other controls to fold away with the rules. */
  constructor(known, extras) {
    this.#known = known;
    this.#fields = new Map(Object.entries(known.options).map(([name, option]) => [name, new RuleField(name, option)]));
    const labels = Object.fromEntries(Object.entries(known.preset_labels).map(([name, { label }]) => [name, label]));
    this.#presets = segments("Which Spades?", "preset", labels, null, (preset) => this.#choose(preset));
    this.#presets.classList.add("presets");
    const fields = [...this.#fields.values()].map((field) => field.element);
    this.#details = html(
      "details.options",
      {},
      html("summary", {}, "House rules and turn clock"),
      html("div.stack", {}, extras, html("div.rules", { oninput: () => this.#changed() }, fields), this.#reset),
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

  /** House rules that no preset speaks of, such as the score to play to, stay as they are. */
  #choose(preset) {
    const { presets } = this.#known;
    const kept = Object.entries(this.rules).filter(([name]) => !Object.values(presets).some((rules) => name in rules));
    this.#show({ ...Object.fromEntries(kept), ...presets[preset] });
  }

  #show(rules) {
    for (const [name, value] of Object.entries(withDefaults(rules, this.#known))) this.#fields.get(name).value = value;
    this.#changed();
  }

  #changed() {
    const { options, preset_labels } = this.#known;
    const all = withDefaults(this.rules, this.#known);
    for (const [name, field] of this.#fields) {
      field.element.hidden = !applies(name, all);
      field.showError(null);
    }
    const { preset, changes } = nearestPreset(all, this.#known);
    this.#preset = preset;
    this.#presets.querySelector(`[value="${preset}"]`).checked = true;
    const change = (name) => `${options[name].label}: ${valueLabel(options[name], all[name])}`;
    fill(
      this.#about,
      preset_labels[preset].help,
      changes.length > 0 && html("b", {}, ` House rules · ${changes.map(change).join(" · ")}`),
    );
    remember("rules", this.rules);
  }
}
