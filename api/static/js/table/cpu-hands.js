// Four CPUs finish a hand long before it has been shown, so its replay can turn their cards face up.

import { persist, sleep } from "../api/http.js";
import { notifyOfRetry } from "../ui/notices.js";

const POLL_MS = 700;

export class CpuHands {
  #api;
  #signal;
  #passes = [];

  constructor(api, signal) {
    this.#api = api;
    this.#signal = signal;
  }

  /** The event with the cards that a spectator's copy leaves out. `onWait` is called while the CPUs are still playing. */
  async reveal(event, firstHand, onWait) {
    if (event.type === "passed") return { ...event, card: this.#passes.shift() };
    if (event.type !== "dealt") return event;
    for (;;) {
      const hand = (await persist(this.#api.replay, this.#signal, notifyOfRetry)).hands[event.hand_number - firstHand];
      if (hand) {
        this.#passes = hand.passes ?? [];
        return { ...event, hands: hand.deal };
      }
      onWait();
      await sleep(POLL_MS, this.#signal);
    }
  }
}
