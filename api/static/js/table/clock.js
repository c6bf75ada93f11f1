import { html } from "../ui/dom.js";

const URGENT_SECONDS = 10;

/** Counts down to a view's deadline, by the server's time and not by this device's. */
export class Clock {
  #endsAt;
  element = html("span.clock", { role: "timer", hidden: true });

  constructor(signal) {
    const timer = setInterval(() => this.#tick(), 250);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** `receivedAt` is when the view arrived, which is when its `server_time` was true. */
  start({ deadline, server_time }, receivedAt) {
    this.#endsAt = receivedAt + Date.parse(deadline) - Date.parse(server_time);
    this.element.hidden = !deadline;
    this.#tick();
  }

  stop() {
    this.element.hidden = true;
  }

  #tick() {
    if (this.element.hidden) return;
    const seconds = Math.max(0, Math.ceil((this.#endsAt - Date.now()) / 1000));
    this.element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.element.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  }
}
