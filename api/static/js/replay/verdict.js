// One graded move of a review, in words.

import { withCards } from "../ui/cards.js";
import { html } from "../ui/dom.js";
import { actionPhrase, bidName, capitalised, cardName, count, listed, playerName } from "../ui/words.js";

export const GRADES = ["best", "fine", "inaccuracy", "mistake", "blunder"];
const FAULTS = GRADES.slice(2);

export const UNSEEN = "the cards that the player could not see";
export const EQUAL_PLAYERS = "Both assume four equally strong players.";

export const isFault = (move) => FAULTS.includes(move.grade);
export const percent = (chance) => `${Math.round(100 * chance)}%`;
export const badge = (grade, text = capitalised(grade)) => html("span.grade", { "data-grade": grade }, text);

export function done({ type, bid, blind, card }) {
  if (type === "look") return "looked at the cards";
  return type === "bid" ? `bid ${bidName(bid, blind)}` : `${type}ed the ${cardName(card)}`;
}

// Rounded down, so that an inaccuracy of 9.6 does not show the 10 at which a mistake begins.
export const costInWords = (cost) => `Cost ${Math.floor(cost)}`;

/** The two things that a cost is made of. The oldest stored reviews have neither. */
function losses({ points_lost, win_probability_lost }) {
  const points = Math.round(points_lost);
  return [
    win_probability_lost >= 0.005 && `${percent(win_probability_lost)} in the chance of winning`,
    points > 0 && `${count(points, "point")} in score`,
  ].filter(Boolean);
}

/** What the review says of a move, for the position just before it. */
export function verdict(move, table) {
  const lost = losses(move);
  return html(
    "p.verdict",
    {},
    badge(move.grade),
    ` ${playerName(table, move.seat)} ${done(move.action)} here. `,
    isFault(move) && [
      html("b", {}, `Better: ${actionPhrase(move.best)}. `),
      withCards((move.why ?? move.reason).text),
      html(
        "small",
        {},
        ` ${costInWords(move.cost)}${lost.length ? `: it loses ${listed(lost)}` : ""}, on average over ${UNSEEN}.`,
      ),
    ],
  );
}
