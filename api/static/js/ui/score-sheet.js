// The scores, as the server itemises them.

import { html } from "./dom.js";
import { bidName, clockwiseFrom, count, points, signed, teamName, teamOf, teamsFor } from "./words.js";

const TEN_FOR_200 = 200;

function nilLabel(bids, blind) {
  const nils = Object.values(bids).filter((bid) => bid === 0).length;
  return !blind.length ? "Nil" : blind.length === nils ? "Blind Nil" : "Nils";
}

/** One finished hand, `{bids, blind, tricks, result}`, with a column for each team. */
export function handScore(title, { bids, blind = [], tricks, result }, viewer) {
  const teams = teamsFor(viewer);
  const wasBid = Object.keys(bids).length > 0;
  const row = (classes, label, cell) =>
    html(`tr${classes}`, {}, html("th", { scope: "row" }, label), teams.map((team) => html("td", {}, cell(team))));
  const seatsOf = (team) => clockwiseFrom(viewer ?? "N").filter((seat) => teamOf(seat) === team);
  const partners = (team, text) => seatsOf(team).map(text).join(" + ");
  const amount = (value) => html(value < 0 ? "span.loss" : "span", {}, value ? signed(value) : "–");
  const line = (name, label, classes = "") => row(classes, label, (team) => amount(result[team][name]));
  const contract = (team) => {
    const value = result[team].contract;
    if (value === TEN_FOR_200) return [amount(value), html("small", {}, "10 for 200")];
    return !value && seatsOf(team).some((seat) => bids[seat]) ? html("span.loss", {}, "Set: 0") : amount(value);
  };
  const labels = { nil: nilLabel(bids, blind), overtricks: "Bags", bag_penalty: "Bag penalty" };
  const extras = Object.entries(labels).filter(([name]) => teams.some((team) => result[team][name]));
  const heading = (text) => html("th", { scope: "col" }, text);
  return html(
    "table.hand-score",
    {},
    html("thead", {}, html("tr", {}, heading(title), teams.map((team) => heading(teamName(team, viewer))))),
    html(
      "tbody",
      {},
      wasBid && row(".quiet", "Bid", (team) => partners(team, (seat) => bidName(bids[seat], blind.includes(seat)))),
      row(".quiet", "Took", (team) => partners(team, (seat) => tricks[seat])),
      row("", wasBid ? "Contract" : "10 a trick", contract),
      extras.map(([name, label]) => line(name, label)),
      line("total", "This hand", ".sum"),
      row(".total", "Score", (team) => [points(result[team].score), html("small", {}, count(result[team].bags, "bag"))]),
    ),
  );
}

/** Every finished hand, the latest first. */
export function scoreSheet({ history, firstHand, seat }) {
  if (!history.length) return html("p.muted", {}, "The first hand is still being played.");
  const hands = history.map((hand, index) => handScore(`Hand ${firstHand + index}`, hand, seat));
  return html("div.score-sheet", { tabindex: 0, role: "group", "aria-label": "Hands, the latest first" }, hands.reverse());
}
