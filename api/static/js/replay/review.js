// The server's review of a finished game: a grade for each person's move, and the list of their mistakes.

import { persist, sleep } from "../api/http.js";
import { withCards } from "../ui/cards.js";
import { button, fill, html } from "../ui/dom.js";
import { announce, notifyOfRetry } from "../ui/notices.js";
import { actionPhrase, bidName, capitalised, cardName, playerName } from "../ui/words.js";

const GRADES = ["best", "fine", "inaccuracy", "mistake", "blunder"];
const FAULTS = GRADES.slice(2);
const POLL_MS = 1000;

export const isFault = (move) => FAULTS.includes(move.grade);

const badge = (grade, text = capitalised(grade)) => html("span.grade", { "data-grade": grade }, text);
const done = (action) => (action.type === "bid" ? `bid ${bidName(action.bid)}` : `played the ${cardName(action.card)}`);

/** What the review says of a move, for the position just before it. */
export function verdict(move, table) {
  const cost = `It cost about ${Math.round(move.cost)} points.`;
  return html(
    "p.verdict",
    {},
    badge(move.grade),
    ` ${playerName(table, move.seat)} ${done(move.action)} here. `,
    isFault(move) && [`${cost} `, html("b", {}, `Better: ${actionPhrase(move.best)}. `), withCards(move.reason.text)],
  );
}

export class Review {
  #moves = [];
  #body = html("div.stack");
  #api;
  #table;
  #viewer;
  #signal;
  wanted = false;
  element = html("section.panel.stack", { "aria-label": "Review" }, html("h2", {}, "Review"), this.#body);

  /** `viewer` has `goTo(hand, step)` and `redraw()`. */
  constructor(api, table, viewer, signal) {
    this.#api = api;
    this.#table = table;
    this.#viewer = viewer;
    this.#signal = signal;
    this.#offer("Sharp grades each bid and card that a person played, on what they could see at the time.");
  }

  moveAt(hand, step) {
    return this.#moves.find((move) => move.hand_number === hand && move.step === step);
  }

  /** Asking twice is harmless: a game has one review. */
  async start() {
    let review = await persist(this.#api.startReview, this.#signal, notifyOfRetry);
    this.wanted = true;
    this.#viewer.redraw();
    const progress = html("progress", { "aria-label": "Review progress" });
    fill(this.#body, html("p.muted", {}, "Sharp is going through the game…"), progress);
    while (review.status === "queued" || review.status === "running") {
      progress.value = review.progress;
      await sleep(POLL_MS, this.#signal);
      review = await persist(this.#api.review, this.#signal, notifyOfRetry);
    }
    if (review.result) this.#show(review.result);
    else this.#offer("The review did not finish.");
  }

  #offer(text) {
    fill(this.#body, html("p.muted", {}, text), button(".primary", "Review this game", () => this.start()));
  }

  #show({ moves, players }) {
    this.#moves = moves;
    const faults = moves.filter(isFault);
    fill(
      this.#body,
      Object.entries(players).map(([seat, player]) => this.#summary(seat, player)),
      faults.length ? html("ol.faults", {}, faults.map((move) => this.#jump(move))) : html("p", {}, "No mistakes found."),
    );
    announce("The review is ready.");
    this.#viewer.redraw();
  }

  #summary(seat, { grades, total_cost }) {
    return html(
      "div.reviewed",
      {},
      html("p", {}, html("bdi", {}, playerName(this.#table, seat)), html("small", {}, `${Math.round(total_cost)} points lost`)),
      html("p.grades", {}, GRADES.filter((grade) => grades[grade]).map((grade) => badge(grade, `${capitalised(grade)} ${grades[grade]}`))),
    );
  }

  #jump(move) {
    const label = [
      html(
        "span",
        {},
        html("small", {}, `Hand ${move.hand_number} · `, html("bdi", {}, playerName(this.#table, move.seat))),
        capitalised(done(move.action)),
      ),
      badge(move.grade, `${capitalised(move.grade)} −${Math.round(move.cost)}`),
    ];
    const jump = () => {
      this.#viewer.goTo(move.hand_number, move.step);
      scrollTo(0, 0);
    };
    return html("li", {}, button("", label, jump));
  }
}
