import { button, html } from "./dom.js";
import { icon } from "./icons.js";
import { noticeArea } from "./notices.js";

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
    noticeArea(),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolves to the index of the label that was pressed, or to undefined if the dialog is dismissed. */
export function askToChoose(title, text, labels) {
  const choices = labels.map((label, index) => button(index ? "" : ".primary", label, () => dialog.close(index)));
  const dialog = openDialog(title, html("p", {}, text), html("div.row", {}, choices, button("", "Cancel", () => dialog.close())));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined));
  });
}

/** Asks before something that cannot be undone. Resolves to whether the person went ahead. */
export const confirms = async (title, text, label) => (await askToChoose(title, text, [label])) !== undefined;

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
