// The parts of the table screen, and how a scene or an event appears on them.

import { sleep } from "../api/http.js";
import { Felt } from "../ui/felt.js";
import { announce, clearNotices, notify } from "../ui/notices.js";
import { scaled } from "../ui/pace.js";
import { advance } from "../ui/scene.js";
import { TopBar } from "../ui/top-bar.js";
import { Hand } from "./hand.js";
import { narrate, noticeOf } from "./narration.js";

const PAUSES_MS = { dealing: 900, thinking: 380, move: 340, fullTrick: 650, sweep: 400 };
const MOVES = new Set(["bid", "passed", "played"]);

/** Whether an event is part of the play, as opposed to news of the seats or the table. */
export const movesCards = ({ type }) => MOVES.has(type) || ["dealt", "looked", "trick_won", "hand_scored"].includes(type);

export class Stage {
  scene;
  felt = new Felt();
  hand;
  bar;
  #timeScale;
  #mustHurry;
  #signal;

  constructor(view, { onCard, onMenu, mustHurry }, signal) {
    this.hand = new Hand(onCard);
    this.bar = new TopBar("Spades table", { symbol: "menu", label: "Menu", action: onMenu });
    // Without `animation_seconds`, the player's clock already runs while earlier moves are shown, so show them faster.
    this.#timeScale = view.turn_seconds && !view.animation_seconds ? 0.6 : 1;
    this.#mustHurry = mustHurry;
    this.#signal = signal;
  }

  draw(scene) {
    this.scene = scene;
    this.felt.draw(scene);
    this.hand.draw(scene);
    this.bar.draw(scene);
  }

  /** Resolves once the event has been on show for long enough. */
  async perform(event) {
    if (event.type === "dealt") await this.#deal(event);
    else if (MOVES.has(event.type)) await this.#move(event);
    else if (event.type === "trick_won") await this.#collect(event);
    else this.#apply(event);
  }

  #apply(event) {
    const before = this.scene;
    this.draw({ ...advance(before, event), overdue: [], ...(!movesCards(event) && { turn: before.turn }) });
    const [sentence, notice] = [narrate(this.scene, event), noticeOf(this.scene, event, before)];
    if (event.end_reason === "resigned") clearNotices();
    if (sentence) announce(sentence);
    if (notice) notify(notice);
  }

  async #pause(name) {
    this.#signal.throwIfAborted();
    const ms = scaled(PAUSES_MS[name]) * this.#timeScale;
    if (ms && !this.#mustHurry()) await sleep(ms, this.#signal);
  }

  async #deal(event) {
    this.#apply(event);
    this.hand.dealIn();
    await this.#pause("dealing");
  }

  async #move(event) {
    const { seat, card } = event;
    if (event.stand_in || this.scene.seats[seat].kind === "cpu") {
      this.draw({ ...this.scene, turn: seat });
      await this.#pause("thinking");
    }
    const origin = this.hand.rectangleOf(card);
    this.#apply(event);
    if (event.type === "played") this.felt.flyIn(seat, origin);
    else if (event.type === "passed") this.felt.passAcross(seat);
    else this.felt.pulse(seat);
    await this.#pause("move");
  }

  async #collect(event) {
    this.draw({ ...this.scene, trickWinner: event.seat });
    await this.#pause("fullTrick");
    this.felt.sweepTo(event.seat);
    await this.#pause("sweep");
    this.#apply(event);
    this.felt.pulse(event.seat);
  }
}
