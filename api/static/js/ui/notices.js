// Short messages: `notify` for everyone, `announce` for screen readers alone.

import { fill, html } from "./dom.js";

const NOTICE_MS = 5000;
const ANNOUNCEMENTS_KEPT = 20;

const notices = document.getElementById("notices");
const announcements = document.getElementById("announcements");

/** Replaces any notice on show. */
export function notify(text) {
  const notice = html("p.notice", {}, text);
  // While a modal dialog is open, nothing outside it can be heard.
  fill(document.querySelector("dialog[open] .notices") ?? notices, notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

export const notifyOfRetry = (problem) => notify(`${problem.message} Trying again…`);

export const clearNotices = () => fill(notices);

export function announce(text) {
  announcements.append(html("p", {}, text));
  if (announcements.childElementCount > ANNOUNCEMENTS_KEPT) announcements.firstChild.remove();
}
