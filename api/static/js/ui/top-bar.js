// The bar above a table: the way home, the running score, and one button.

import { button, fill, html } from "./dom.js";
import { icon } from "./icons.js";
import { count, points, teamName, teamsFor } from "./words.js";

export class TopBar {
  #scores = html("div.scoreboard", { role: "group", "aria-label": "Score" });
  #target;

  constructor(title, rules, { symbol, label, action }) {
    this.#target = rules.target_score;
    this.element = html(
      "header.bar",
      {},
      html("h1.visually-hidden", {}, title),
      html("a.button.icon-button", { href: "#/", "aria-label": "Back to the start" }, icon("home")),
      this.#scores,
      button(".icon-button", icon(symbol), action, { "aria-label": label }),
    );
  }

  draw({ scores, bags, handNumber, seat }) {
    const [near, far] = teamsFor(seat).map((team, index) =>
      html(
        "div.team",
        { "data-side": index ? "far" : "near" },
        html("span.team-name", {}, seat ? teamName(team, seat) : [...team].join("–")),
        html("b", {}, points(scores[team])),
        html("small", {}, count(bags[team], "bag")),
      ),
    );
    const progress = html("div.progress", {}, html("b", {}, `Hand ${handNumber}`), html("small", {}, `to ${this.#target}`));
    fill(this.#scores, near, progress, far);
  }
}
