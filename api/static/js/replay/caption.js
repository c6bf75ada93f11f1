import { html } from "../ui/dom.js";
import { SEATS, bidName, cardName, clockwiseFrom, playerName } from "../ui/words.js";
import { stageName } from "./cursor.js";

const MARKS = {
  undo: "A move was taken back here.",
  stand_in: "A CPU made the next move for its player.",
  fallback: "A simpler CPU made the next move.",
};

function latestMove(state, table) {
  const { plays, bids, dealer } = state.position;
  if (!plays.length) {
    const seat = clockwiseFrom(dealer)[Object.keys(bids).length % 4];
    return `${playerName(table, seat)} ${seat in bids ? `bid ${bidName(bids[seat])}` : "dealt"}.`;
  }
  const card = plays.at(-1);
  const trick = plays.length % 4 ? state.trick : state.last_trick;
  const seat = SEATS.find((player) => trick.cards[player] === card);
  const taken = trick === state.last_trick ? ` ${playerName(table, trick.winner)} took the trick.` : "";
  return `${playerName(table, seat)} played the ${cardName(card)}.${taken}`;
}

/** What has just happened at a step of a replay. */
export function caption(state, step, marks, table) {
  const notes = new Set(marks.filter((mark) => mark.step === step).map((mark) => MARKS[mark.type]));
  return html("p", {}, html("b", {}, stageName(step)), " · ", [latestMove(state, table), ...notes].join(" "));
}
