// The scores, as the server itemises them. `table` is as in sides.js.

import { html } from "./dom.js";
import { sideColour, sideName, sidesAt } from "./sides.js";
import { bidName, clockwiseFrom, count, points, signed } from "./words.js";

const TEN_FOR_200 = 200;
const PLACE_NAMES = ["1st", "2nd", "3rd", "4th"];

/** The style sheets shrink a long score by its `--length`, so that four of them fit across a phone. */
export const runningScore = (score) => html("b", { "--length": points(score).length }, points(score));

function nilLabel(bids, blind) {
  const nils = Object.values(bids).filter((bid) => bid === 0).length;
  return !blind.length ? "Nil" : blind.length === nils ? "Blind Nil" : "Nils";
}

/** One finished hand, `{bids, blind, tricks, result}`, with a column for each side. */
export function handScore(title, { bids, blind = [], tricks, result }, table) {
  const sides = sidesAt(table);
  const wasBid = Object.keys(bids).length > 0;
  const row = (classes, label, cell) =>
    html(
      `tr${classes}`,
      {},
      html("th", { scope: "row" }, label),
      sides.map((side) => html("td", {}, cell(side))),
    );
  const seatsOf = (side) => clockwiseFrom(table.seat ?? "N").filter((seat) => side.includes(seat));
  const eachSeat = (side, text) => seatsOf(side).map(text).join(" + ");
  const amount = (value) => html(value < 0 ? "span.loss" : "span", {}, value ? signed(value) : "–");
  const line = (name, label, classes = "") => row(classes, label, (side) => amount(result[side][name]));
  const contract = (side) => {
    const value = result[side].contract;
    if (value === TEN_FOR_200) return [amount(value), html("small", {}, "10 for 200")];
    return !value && seatsOf(side).some((seat) => bids[seat]) ? html("span.loss", {}, "Set: 0") : amount(value);
  };
  const labels = { nil: nilLabel(bids, blind), overtricks: "Bags", bag_penalty: "Bag penalty" };
  const extras = Object.entries(labels).filter(([name]) => sides.some((side) => result[side][name]));
  const heading = (side) =>
    html("th", { scope: "col", ...sideColour(table, side) }, html("bdi.one-line", {}, sideName(table, side)));
  return html(
    "table.hand-score",
    {},
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, title), sides.map(heading))),
    html(
      "tbody",
      {},
      wasBid && row(".quiet", "Bid", (side) => eachSeat(side, (seat) => bidName(bids[seat], blind.includes(seat)))),
      row(".quiet", "Took", (side) => eachSeat(side, (seat) => tricks[seat])),
      row("", wasBid ? "Contract" : "10 a trick", contract),
      extras.map(([name, label]) => line(name, label)),
      line("total", "This hand", ".sum"),
      row(".total", "Score", (side) => [runningScore(result[side].score), html("small", {}, count(result[side].bags, "bag"))]),
    ),
  );
}

/** Every finished hand, the latest first. */
export function scoreSheet(scene) {
  if (!scene.history.length) return html("p.muted", {}, "No hand has been scored yet.");
  const hands = scene.history.map((hand, index) => handScore(`Hand ${scene.firstHand + index}`, hand, scene));
  return html("div.score-sheet", { tabindex: 0, role: "group", "aria-label": "Hands, the latest first" }, hands.reverse());
}

/** The finishing order of a cutthroat game. `places` is by seat. */
export function placesList(places, table) {
  const row = (seat) =>
    html(
      "li",
      sideColour(table, seat),
      html("span", {}, PLACE_NAMES[places[seat] - 1]),
      html("bdi.one-line", {}, sideName(table, seat)),
      html("b", {}, points(table.scores[seat])),
    );
  const inOrder = sidesAt(table).sort((one, other) => places[one] - places[other]);
  return html("ol.places", { "aria-label": "Places" }, inOrder.map(row));
}
