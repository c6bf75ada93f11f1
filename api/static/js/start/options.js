// The house rules and table options, folded away until somebody wants them.

import { defaultRules } from "../api/games.js";
import { checkbox, field, fill, html, select } from "../ui/dom.js";
import { readRules, ruleFields, ruleLabel } from "../ui/house-rules.js";

const CLOCKS = { "": "None", 20: "20 seconds", 30: "30 seconds", 60: "1 minute", 300: "5 minutes" };

export class Options {
  #rules = html("div.fields");
  #error = html("p.error", { role: "alert" });
  #form = html(
    "form.stack",
    { onsubmit: (event) => event.preventDefault() },
    this.#error,
    this.#rules,
    html("div.fields", {}, field("Turn clock", select("turn_seconds", CLOCKS, "")), checkbox("Allow hints", "hints", true)),
  );
  element = html(
    "details.panel.options",
    { ontoggle: () => this.#loadRules() },
    html("summary", {}, "House rules and turn clock"),
    this.#form,
  );

  /** The part of a new game's body that these options decide. */
  read() {
    fill(this.#error);
    for (const control of this.#form.elements) control.ariaInvalid = null;
    const data = new FormData(this.#form);
    const seconds = data.get("turn_seconds");
    return { rules: readRules(data), hints: data.has("hints"), ...(seconds && { turn_seconds: Number(seconds) }) };
  }

  /** Shows a refusal at the rule that caused it. False if none did. */
  blame(problem) {
    for (const [path, messages] of Object.entries(problem.body?.errors ?? {})) {
      const name = path.replace("rules.", "");
      if (!ruleLabel(name)) continue;
      this.element.open = true;
      fill(this.#error, `${ruleLabel(name)}: ${messages.join(" ")}`);
      this.#form.elements[name].ariaInvalid = "true";
      this.#form.elements[name].focus();
      return true;
    }
    return false;
  }

  async #loadRules() {
    if (!this.#rules.childElementCount) fill(this.#rules, ruleFields(await defaultRules()));
  }
}
