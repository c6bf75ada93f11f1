// Short messages: `notify` for everyone, `announce` for screen readers alone.

import { fill, html } from "./dom.js";
import { icon } from "./icons.js";

const NOTICE_MS = 6000;
const ANNOUNCEMENTS_KEPT = 20;

const pageNotices = document.getElementById("notices");
const announcements = document.getElementById("announcements");

/** A place for notices. A screen or a dialog includes one to choose where they appear. */
export const noticeArea = () => html("div.notices", { role: "status" });

/** Replaces any notice on show, and stays until it is tapped or removed. */
export function showLasting(content, classes = "") {
  const notice = html(`p.notice${classes}`, { onclick: () => notice.remove() }, html("span", {}, content), icon("close"));
  // While a modal dialog is open, a screen reader ignores everything outside it.
  const areas = document.querySelectorAll("dialog[open] .notices");
  fill(areas[areas.length - 1] ?? document.querySelector("main .notices") ?? pageNotices, notice);
  return notice;
}

export function notify(content) {
  const notice = showLasting(content);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

export const notifyOfRetry = (problem) => notify(`${problem.message} Trying again…`);

export function clearNotices() {
  for (const notice of document.querySelectorAll(".notice")) notice.remove();
}

addEventListener("keydown", (event) => event.key === "Escape" && clearNotices());

export function announce(text) {
  announcements.append(html("p", {}, text));
  if (announcements.childElementCount > ANNOUNCEMENTS_KEPT) announcements.firstChild.remove();
}
