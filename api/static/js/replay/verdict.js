// One graded move of a review, in words.

import { withCards } from "../ui/cards.js";
import { html } from "../ui/dom.js";
import { actionPhrase, bidName, capitalised, cardName, count, listed, playerName } from "../ui/words.js";

export const GRADES = ["best", "fine", "inaccuracy", "mistake", "blunder"];
const FAULTS = GRADES.slice(2);

export const UNSEEN = "the cards that the player could not see";

export const isFault = (move) => FAULTS.includes(move.grade);
export const percent = (chance) => `${Math.round(100 * chance)}%`;
export const badge = (grade, text = capitalised(grade)) => html("span.grade", { "data-grade": grade }, text);

export function done({ type, bid, blind, card }) {
  if (type === "look") return "looked at the cards";
  return type === "bid" ? `bid ${bidName(bid, blind)}` : `${type}ed the ${cardName(card)}`;
}

/** What the moves lost together. An older review has only `cost`. */
export function losses(moves) {
  const sum = (value) => moves.reduce((total, move) => total + value(move), 0);
  const points = Math.round(sum((move) => move.points_lost ?? move.cost));
  const chance = moves.length === 1 ? moves[0].win_probability_lost : 0;
  return [points > 0 && count(points, "point"), chance >= 0.005 && `${percent(chance)} chance of winning`].filter(Boolean);
}

/** What the review says of a move, for the position just before it. */
export function verdict(move, table) {
  const lost = losses([move]);
  return html(
    "p.verdict",
    {},
    badge(move.grade),
    ` ${playerName(table, move.seat)} ${done(move.action)} here. `,
    isFault(move) && [
      html("b", {}, `Better: ${actionPhrase(move.best)}. `),
      withCards((move.why ?? move.reason).text),
      lost.length > 0 && html("small", {}, ` It cost ${listed(lost)}, on average over ${UNSEEN}.`),
    ],
  );
}
