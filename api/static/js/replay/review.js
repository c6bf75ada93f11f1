// The server's review of a game that is over: the chance of winning, and each person's mistakes with the worst first.

import { isOver } from "../api/games.js";
import { persist, sleep } from "../api/http.js";
import { button, field, fill, html, select } from "../ui/dom.js";
import { announce, notifyOfRetry } from "../ui/notices.js";
import { capitalised, playerName, seatsOfKind } from "../ui/words.js";
import { ChanceChart } from "./chances.js";
import { GRADES, UNSEEN, badge, costInWords, done, isFault } from "./verdict.js";

const POLL_MS = 1000;
const WHAT_COST_IS =
  "Cost sets the order and the grade: a mistake costs 10 or more, and a blunder 25 or more. It is how much worse a move is " +
  `than the best one, mostly in the chance of winning and partly in score, on average over ${UNSEEN}. ` +
  "Early in a game, a cost of 10 is about 10 points. " +
  "Points count for more when the game hangs on them, and for less once it is nearly decided.";

function whyNoReview(table) {
  if (!seatsOfKind(table, "human").length) return "A review grades people's moves, and only CPUs played this game.";
  return isOver(table) ? null : "This game can be reviewed once it is over.";
}

export class Review {
  #result = { moves: [] };
  #chart;
  #body = html("div.stack");
  #findings = html("div.stack");
  #api;
  #table;
  #timeline;
  #viewer;
  #signal;
  wanted = false;
  element = html("section.panel.stack", { "aria-label": "Review" }, html("h2", {}, "Review"), this.#body);

  /** `table` has the game's `seats`, `scores` and `status`, and `viewer` has `goTo(hand, step)` and `redraw()`. */
  constructor(api, table, timeline, viewer, signal) {
    this.#api = api;
    this.#table = table;
    this.#timeline = timeline;
    this.#viewer = viewer;
    this.#signal = signal;
    if (whyNoReview(table)) fill(this.#body, html("p.muted", {}, whyNoReview(table)));
    else this.#offer("Sharp grades each move that a person made, on what they could see at the time.");
  }

  moveAt(hand, step) {
    return this.#result.moves.find((move) => move.hand_number === hand && move.step === step);
  }

  drawPlace(place) {
    this.#chart?.drawPlace(place);
  }

  /** Asking twice is harmless: a game has one review. */
  async start() {
    if (whyNoReview(this.#table)) return;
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
    fill(
      this.#body,
      html("p.muted", {}, text),
      button(".primary", "Review this game", () => this.start()),
    );
  }

  #show(result) {
    this.#result = result;
    const seats = Object.keys(result.players);
    const choices = { "": "Everyone", ...Object.fromEntries(seats.map((seat) => [seat, playerName(this.#table, seat)])) };
    const onchange = ({ target }) => this.#list(target.value ? [target.value] : seats);
    fill(this.#body, seats.length > 1 && field("Whose mistakes", select("player", choices, "", { onchange })), this.#findings);
    this.#list(seats);
    announce("The review is ready.");
  }

  #list(seats) {
    const { moves, win_probability: chances } = this.#result;
    const faults = moves.filter((move) => isFault(move) && seats.includes(move.seat)).sort((one, other) => other.cost - one.cost);
    const jumpTo = (hand, step) => this.#jumpTo(hand, step);
    this.#chart = chances.length ? new ChanceChart(chances, faults, this.#table, this.#timeline, jumpTo) : null;
    fill(
      this.#findings,
      this.#chart?.element,
      seats.map((seat) => this.#summary(seat)),
      faults.length
        ? [
            html(
              "ol.faults",
              {},
              faults.map((move) => this.#row(move)),
            ),
            html("small", {}, WHAT_COST_IS),
          ]
        : html("p", {}, "No mistakes found."),
    );
    this.#viewer.redraw();
  }

  #summary(seat) {
    const { grades, total_cost } = this.#result.players[seat];
    return html(
      "div.reviewed",
      {},
      html(
        "p",
        {},
        html("bdi", {}, playerName(this.#table, seat)),
        total_cost > 0 && html("small", {}, `${costInWords(total_cost)} in all`),
      ),
      html(
        "p.grades",
        {},
        GRADES.filter((grade) => grades[grade]).map((grade) => badge(grade, `${capitalised(grade)} ${grades[grade]}`)),
      ),
    );
  }

  #row(move) {
    const label = [
      html(
        "span",
        {},
        html("small", {}, `Hand ${move.hand_number} · `, html("bdi", {}, playerName(this.#table, move.seat))),
        capitalised(done(move.action)),
      ),
      html("span.judgement", {}, badge(move.grade), html("small", {}, costInWords(move.cost))),
    ];
    return html(
      "li",
      {},
      button("", label, () => this.#jumpTo(move.hand_number, move.step)),
    );
  }

  #jumpTo(hand, step) {
    this.#viewer.goTo(hand, step);
    scrollTo(0, 0);
  }
}
