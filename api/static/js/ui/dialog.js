import { button, html } from "./dom.js";
import { icon } from "./icons.js";

/** Opens a modal dialog, which removes itself once closed. */
export function openDialog(title, ...content) {
  const dialog = html(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    html(
      "header",
      {},
      html("h2", {}, title),
      button(".icon-button", icon("close"), () => dialog.close(), { "aria-label": "Close" }),
    ),
    html("div.dialog-body", {}, content),
    html("div.notices", { role: "status" }),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
