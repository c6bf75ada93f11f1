// One house rule as a form control, built from its entry in the server's catalogue.

import { fill, html, select } from "../ui/dom.js";
import { valueLabel } from "../ui/house-rules.js";
import { points } from "../ui/words.js";

const MOST_NUMBERS_IN_A_MENU = 8;

/** The values to pick from, or nothing if there are too many. */
function choicesOf({ type, enum: values, minimum, maximum, nullable }) {
  if (type === "boolean") return [true, false];
  if (type === "string") return values;
  const length = maximum - minimum + 1;
  if (length > MOST_NUMBERS_IN_A_MENU) return undefined;
  return [...(nullable ? [null] : []), ...Array.from({ length }, (_, index) => minimum + index)];
}

export class RuleField {
  #option;
  #choices;
  #control;
  #error;

  constructor(name, option) {
    this.#option = option;
    this.#choices = choicesOf(option);
    const id = `rule-${name}`;
    const attributes = { id, "aria-describedby": `${id}-error ${id}-help` };
    // Not type="number", which reports mistyped text as an empty field.
    this.#control = this.#choices
      ? select(name, this.#choices.map((value) => valueLabel(option, value)), null, attributes)
      : html("input", { ...attributes, name, inputmode: "numeric", placeholder: option.null_label ?? option.default });
    this.#error = html("p.error", { id: `${id}-error`, role: "alert" });
    const help = html("small", { id: `${id}-help` }, option.help);
    this.element = html("div.field.rule", {}, html("label", { for: id }, option.label), this.#control, this.#error, help);
  }

  set value(value) {
    // A remembered value may be one that the server no longer offers.
    if (this.#choices) this.#control.value = this.#choices.indexOf(this.#choices.includes(value) ? value : this.#option.default);
    else this.#control.value = value ?? "";
  }

  /** Undefined while the text is not a number that the option takes. */
  get value() {
    if (this.#choices) return this.#choices[this.#control.value];
    const { minimum, maximum, nullable } = this.#option;
    const text = this.#control.value.normalize("NFKC").trim().replace("−", "-");
    if (!text) return nullable ? null : this.#option.default;
    if (!/^[-+]?\d+([, ]\d{3})*$/.test(text)) return undefined;
    const typed = Number(text.replace(/[, ]/g, ""));
    // A phone's number pad has no minus sign.
    const number = maximum < 0 ? -Math.abs(typed) : typed;
    return number >= minimum && number <= maximum ? number : undefined;
  }

  /** Hides the menu's values that `isOffered(value)` rejects. If one of them was chosen, the default takes its place. */
  offer(isOffered) {
    this.#choices?.forEach((value, index) => {
      // Safari shows hidden options all the same.
      Object.assign(this.#control.options[index], { hidden: !isOffered(value), disabled: !isOffered(value) });
    });
    if (this.#choices && !isOffered(this.value)) this.value = this.#option.default;
  }

  get whatItTakes() {
    const { minimum, maximum, null_label } = this.#option;
    const orEmpty = null_label ? `, or leave it empty for “${null_label}”` : "";
    return `Enter a whole number from ${points(minimum)} to ${points(maximum)}${orEmpty}.`;
  }

  showError(message) {
    fill(this.#error, message);
    this.#control.ariaInvalid = message ? "true" : null;
  }

  reveal() {
    this.#control.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "center" });
  }
}
