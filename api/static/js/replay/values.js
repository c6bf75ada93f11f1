// What every legal move is worth at the step on show. Each step costs the server a search, so the person must switch it on.

import { evaluate } from "../api/games.js";
import { persist } from "../api/http.js";
import { withServiceKey } from "../start/service-key.js";
import { withCards } from "../ui/cards.js";
import { checkbox, fill, html } from "../ui/dom.js";
import { notifyOfRetry } from "../ui/notices.js";
import { hasPartners } from "../ui/sides.js";
import { bidName, playerName, signed } from "../ui/words.js";
import { EQUAL_PLAYERS, percent } from "./verdict.js";

// A review starts from the estimate at this same effort and seed, so it never flags a move that this table ranks higher.
const AS_IN_A_REVIEW = { effort: 40, seed: 0 };

function shortName({ type, bid, blind, card }) {
  if (type === "bid") return `Bid ${bidName(bid, blind)}`;
  return type === "look" ? "Look" : withCards(`${type === "pass" ? "Pass " : ""}${card}`);
}

function valueTable({ seat, actions }, table) {
  const heading = (text) => html("th", { scope: "col" }, text);
  const row = ({ action, points, points_error, win_probability }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, shortName(action)),
      html("td", {}, signed(Math.round(points)), html("small", {}, ` ± ${Math.round(points_error)}`)),
      html("td", {}, percent(win_probability)),
    );
  const lead = hasPartners(table) ? "the team's lead from this hand" : "the lead from this hand over the others' average";
  return [
    html("h3", {}, "Seeing only the mover's hand"),
    html(
      "table.values",
      { "aria-label": "Move values" },
      html("thead", {}, html("tr", {}, [html("bdi", {}, playerName(table, seat)), "Points", "Wins"].map(heading))),
      html("tbody", {}, actions.map(row)),
    ),
    html(
      "small",
      {},
      `“Points” is ${lead}, and “Wins” is the chance of winning the game. They are averages over the cards that the mover `,
      `could not see, whereas the review's chart sees all four hands. ${EQUAL_PLAYERS}`,
    ),
  ];
}

export class MoveValues {
  #table;
  #signal;
  #known = new Map();
  #onShow;
  #loading = false;
  #body = html("div.stack");
  #toggle = checkbox("Show what each move is worth", "values", false);
  #box = this.#toggle.querySelector("input");
  element = html("div.stack", { onchange: () => this.#update() }, this.#toggle, this.#body);

  constructor(table, signal) {
    this.#table = table;
    this.#signal = signal;
  }

  /** `key` names the step. Nothing is asked for during autoplay. */
  draw(key, state, playing) {
    this.#onShow = { key, state, playing };
    this.#update();
  }

  async #update() {
    const { key, state, playing } = this.#onShow;
    const note = (text) => fill(this.#body, html("p.muted", {}, text));
    if (!this.#box.checked) return fill(this.#body);
    if (!state.turn) return note("The hand is over.");
    if (this.#known.has(key)) return fill(this.#body, valueTable(this.#known.get(key), this.#table));
    note(playing ? "Pause to see the values." : "Working them out…");
    if (playing || this.#loading) return;
    this.#loading = true;
    try {
      this.#known.set(key, await this.#evaluate(state.position));
    } catch (error) {
      this.#box.checked = false;
      throw error;
    } finally {
      this.#loading = false;
      this.#update();
    }
  }

  #evaluate(position) {
    return withServiceKey((key) => persist(() => evaluate({ position, ...AS_IN_A_REVIEW }, key), this.#signal, notifyOfRetry));
  }
}
