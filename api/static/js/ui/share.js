import { button, html } from "./dom.js";
import { notify } from "./notices.js";

/** A link to pass on, with a button that copies it. */
export function linkBox(label, url) {
  const input = html("input", { readonly: true, value: url, "aria-label": label, onfocus: () => input.select() });
  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
      notify("Link copied.");
    } catch {
      // Pages served over plain HTTP have no clipboard.
      input.focus();
      notify("The link is selected. Copy it from there.");
    }
  }
  return html("div.link-box", {}, input, button("", "Copy", copy, { "aria-label": `Copy: ${label}` }));
}

export function download(filename, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
