// Waiting for people. No event says that a `deadline` or `overdue_at` has passed or moved, so timers fetch the view again.

import { button, html } from "../ui/dom.js";
import { msUntil } from "../ui/times.js";
import { playerName } from "../ui/words.js";

const RECHECK_MS = 3000;
const SOONEST_CHECK_MS = 300;
const STILL_HERE_MS = 20_000;

/** The people who have kept the table waiting past its `overdue_at`. */
export const overdueSeats = (view) => (view.overdue_at && msUntil(view.overdue_at, view) <= 0 ? view.waiting_for : []);

/** Whether the viewer's own time is running, by the newest view. */
export function ownTimeRuns(view, receivedAt) {
  const timed = view.seat && view.turn === view.seat && (view.deadline || view.overdue_at);
  return Boolean(timed) && Date.now() >= receivedAt + msUntil(view.waiting_since, view);
}

/** What the others can do about a player who does not move. */
export function overduePanel(view, actions) {
  const [seat] = overdueSeats(view);
  return html(
    "div.picker.panel",
    {},
    html(
      "p",
      {},
      html("b.named", {}, html("bdi.one-line", {}, playerName(view, seat)), " is not moving"),
      html("small", {}, "A CPU can play until they are back."),
    ),
    html(
      "div.row",
      {},
      button(".primary", "Call a stand-in", () => actions.standIn(seat)),
      button("", "Resign", actions.resign),
    ),
  );
}

export class WaitTimers {
  #session;
  #recheck;

  constructor(api, session, signal) {
    this.#session = session;
    // Without this sign of life the server assumes that the host has gone, and takes the table off the public list.
    const stillHere = () => {
      const { status, seat, host, awaited } = session.view;
      if (status === "waiting" && seat && seat === host && !awaited.includes(seat)) api.comeBack().catch(() => {});
    };
    const patienceMs = 1000 * (session.view.patience_seconds ?? session.view.turn_seconds ?? Infinity);
    const timer = setInterval(stillHere, Math.min(STILL_HERE_MS, patienceMs / 3));
    document.addEventListener("visibilitychange", stillHere, { signal });
    stillHere();
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      clearTimeout(this.#recheck);
    });
  }

  /** Fetches the view again when its next time limit comes, and every few seconds after that. */
  follow(view) {
    clearTimeout(this.#recheck);
    const limits = [view.deadline, view.overdue_at].filter(Boolean).map((time) => msUntil(time, view));
    if (!limits.length) return;
    const age = Date.now() - this.#session.viewReceivedAt;
    const delay = Math.min(...limits.map((ms) => (ms > 0 ? Math.max(ms - age, SOONEST_CHECK_MS) : RECHECK_MS)));
    this.#recheck = setTimeout(() => this.#session.refresh(), delay);
  }
}
