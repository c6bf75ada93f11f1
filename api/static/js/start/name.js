import { recall, remember } from "../storage.js";
import { field, fill, html } from "../ui/dom.js";
import { isVisible } from "../ui/words.js";

const INVISIBLE = "Use a name that can be seen, or leave it empty.";

export function chosenName() {
  const name = recall("name", "").trim();
  return isVisible(name) ? name : undefined;
}

export function nameField() {
  const error = html("p.error", { role: "alert" });
  const input = html("input", { value: chosenName(), maxlength: 40, autocomplete: "nickname", placeholder: "Optional" });
  input.addEventListener("input", () => {
    remember("name", input.value);
    input.setCustomValidity(input.value.trim() && !chosenName() ? INVISIBLE : "");
    fill(error, input.validity.customError && INVISIBLE);
  });
  return html("div", {}, field("Your name", input), error);
}
