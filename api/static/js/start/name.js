import { recall, remember } from "../storage.js";
import { field, html } from "../ui/dom.js";

export const chosenName = () => recall("name", "").trim() || undefined;

export function nameField() {
  const oninput = (event) => remember("name", event.target.value);
  const input = html("input", { value: chosenName(), maxlength: 40, autocomplete: "nickname", placeholder: "Optional", oninput });
  return field("Your name", input);
}
