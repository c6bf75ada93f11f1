// The scores, as the server itemises them.

import { html } from "./dom.js";
import { bidName, clockwiseFrom, count, points, signed, teamName, teamOf, teamsFor } from "./words.js";

const EXTRAS = { nil: "Nil", overtricks: "Bags", bag_penalty: "Bag penalty" };

/** One finished hand, `{bids, tricks, result}`, with a column for each team. */
export function handScore(title, { bids, tricks, result }, viewer) {
  const teams = teamsFor(viewer);
  const row = (classes, label, cell) =>
    html(`tr${classes}`, {}, html("th", { scope: "row" }, label), teams.map((team) => html("td", {}, cell(team))));
  const partners = (team, text) => clockwiseFrom(viewer ?? "N").filter((seat) => teamOf(seat) === team).map(text).join(" + ");
  const amount = (value) => html(value < 0 ? "span.loss" : "span", {}, value ? signed(value) : "–");
  const line = (name, label, classes = "") => row(classes, label, (team) => amount(result[team][name]));
  const extras = Object.entries(EXTRAS).filter(([name]) => teams.some((team) => result[team][name]));
  const heading = (text) => html("th", { scope: "col" }, text);
  return html(
    "table.hand-score",
    {},
    html("thead", {}, html("tr", {}, heading(title), teams.map((team) => heading(teamName(team, viewer))))),
    html(
      "tbody",
      {},
      row(".quiet", "Bid", (team) => partners(team, (seat) => bidName(bids[seat]))),
      row(".quiet", "Took", (team) => partners(team, (seat) => tricks[seat])),
      line("contract", "Contract"),
      extras.map(([name, label]) => line(name, label)),
      line("total", "This hand", ".sum"),
      row(".total", "Score", (team) => [points(result[team].score), html("small", {}, count(result[team].bags, "bag"))]),
    ),
  );
}

/** Every finished hand, the latest first. */
export function scoreSheet(history, viewer) {
  if (!history.length) return html("p.muted", {}, "The first hand is still being played.");
  const hands = history.map((hand, index) => handScore(`Hand ${index + 1}`, hand, viewer));
  return html("div.score-sheet", { tabindex: 0, role: "group", "aria-label": "Hands, the latest first" }, hands.reverse());
}
