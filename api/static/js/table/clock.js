import { html } from "../ui/dom.js";
import { msUntil, stopwatch } from "../ui/times.js";

const URGENT_SECONDS = 10;
const SHORTEST_WAIT_SHOWN = 5;

/** Counts down to a view's deadline. At a table with no clock, it counts up while someone else is waited for. */
export class Clock {
  #view = null;
  #receivedAt;
  element = html("span.clock", { role: "timer", hidden: true });

  constructor(signal) {
    const timer = setInterval(() => this.#tick(), 250);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** `receivedAt` is when the view arrived, which is when its `server_time` was true. */
  start(view, receivedAt) {
    this.#view = view.status === "active" ? view : null;
    this.#receivedAt = receivedAt;
    this.#tick();
  }

  stop() {
    this.#view = null;
    this.#tick();
  }

  #seconds() {
    const view = this.#view;
    const until = (time) => (this.#receivedAt + msUntil(time, view) - Date.now()) / 1000;
    // A deadline includes time for animating earlier moves, so it can be more than `turn_seconds` away.
    if (view?.deadline) return Math.min(Math.max(0, Math.ceil(until(view.deadline))), view.turn_seconds);
    if (!view?.overdue_at || view.turn === view.seat) return null;
    const waited = Math.floor(-until(view.waiting_since));
    return waited >= SHORTEST_WAIT_SHOWN ? waited : null;
  }

  #tick() {
    const seconds = this.#seconds();
    this.element.hidden = seconds === null;
    if (seconds === null) return;
    const countsDown = Boolean(this.#view.deadline);
    this.element.ariaLabel = countsDown ? "Time left" : "Time waited";
    this.element.textContent = stopwatch(seconds);
    this.element.classList.toggle("urgent", countsDown && seconds <= URGENT_SECONDS);
  }
}
