// The bar above a table: a link to the start screen, the running score, and one button.

import { button, fill, html } from "./dom.js";
import { canReachTarget, isShort } from "./endings.js";
import { icon } from "./icons.js";
import { runningScore } from "./score-sheet.js";
import { hasPartners, sideColour, sideName, sidesAt } from "./sides.js";
import { count } from "./words.js";

function sideScore(scene, side) {
  const name = hasPartners(scene) && !scene.seat ? [...side].join("–") : sideName(scene, side);
  return html(
    "div.side",
    sideColour(scene, side),
    html("bdi.side-name.one-line", {}, name),
    runningScore(scene.scores[side]),
    html("small", {}, count(scene.bags[side], "bag")),
  );
}

function progress({ rules, handNumber }) {
  const limits = [
    isShort(rules) && `of ${rules.max_hands}`,
    (!isShort(rules) || canReachTarget(rules)) && `to ${rules.target_score}`,
  ];
  return html(
    "div.progress",
    {},
    html("b", {}, `Hand ${handNumber}`),
    limits.map((limit) => limit && html("small", {}, limit)),
  );
}

export class TopBar {
  #scores = html("div.scoreboard", { role: "group", "aria-label": "Score" });

  constructor(title, { symbol, label, action }) {
    this.element = html(
      "header.bar",
      {},
      html("h1.visually-hidden", {}, title),
      html("a.button.icon-button", { href: "#/", "aria-label": "Back to the start" }, icon("home")),
      this.#scores,
      button(".icon-button", icon(symbol), action, { "aria-label": label }),
    );
  }

  draw(scene) {
    const [own, ...others] = sidesAt(scene).map((side) => sideScore(scene, side));
    this.#scores.classList.toggle("four-sides", !hasPartners(scene));
    fill(this.#scores, hasPartners(scene) ? [own, progress(scene)] : [progress(scene), own], others);
  }
}
