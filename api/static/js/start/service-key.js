// A server may ask for a key before it creates anything. Most do not, so the question comes only after a 401.

import { recall, remember } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { field, form, html } from "../ui/dom.js";

/** Resolves to the key, or to "" if the dialog is dismissed. */
function askForKey(refused) {
  const input = html("input", { name: "key", type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  const dialog = openDialog(
    "Service key",
    form(
      ".stack",
      (data) => dialog.close(data.get("key").trim()),
      html("p", {}, refused ? "The server did not accept that key." : "This server needs a key. Its operator has one."),
      field("Key", input),
      html("button.primary", {}, "Continue"),
    ),
  );
  input.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/** Calls `request(key)`, asking for a key until one is accepted or the person gives up. */
export async function withServiceKey(request) {
  let key = recall("key", "");
  for (;;) {
    try {
      const answer = await request(key);
      remember("key", key);
      return answer;
    } catch (error) {
      if (error.code !== "unauthorized") throw error;
      key = await askForKey(key !== "");
      if (!key) throw new DOMException("No key was given.", "AbortError");
    }
  }
}
