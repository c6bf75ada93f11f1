import { html } from "../ui/dom.js";
import { SEATS, bidName, cardName, clockwiseFrom, partnerOf, playerName } from "../ui/words.js";

const MARKS = {
  undo: "A move was taken back here.",
  stand_in: "A CPU made the next move for its player.",
  fallback: "A simpler CPU made the next move.",
};

function stageName({ plays, passes = [] }, phase, step) {
  if (plays.length) return `Trick ${Math.ceil(plays.length / 4)}`;
  return passes.length ? "Passing" : !step && phase === "playing" ? "No bids" : "Bidding";
}

function latestBidOrPass({ position: { bids, blind = [], looked = [], passes = [], dealer }, turn }, hand, table) {
  if (passes.length) return `${playerName(table, passer(hand, passes.length))} passed the ${cardName(passes.at(-1))}.`;
  if (looked.includes(turn) && !(turn in bids)) return `${playerName(table, turn)} looked at the cards.`;
  const seat = clockwiseFrom(dealer)[Object.keys(bids).length % SEATS.length];
  return `${playerName(table, seat)} ${seat in bids ? `bid ${bidName(bids[seat], blind.includes(seat))}` : "dealt"}.`;
}

/** Who made a hand's nth pass: whoever was dealt the card, or their partner if it is on its way back. */
function passer({ deal, passes }, number) {
  const card = passes[number - 1];
  const dealtTo = SEATS.find((seat) => deal[seat].includes(card));
  return passes.indexOf(card) === number - 1 ? dealtTo : partnerOf(dealtTo);
}

function latestCard(state, table) {
  const { plays } = state.position;
  const card = plays.at(-1);
  const trick = plays.length % 4 ? state.trick : state.last_trick;
  const seat = SEATS.find((player) => trick.cards[player] === card);
  const taken = trick === state.last_trick ? ` ${playerName(table, trick.winner)} took the trick.` : "";
  return `${playerName(table, seat)} played the ${cardName(card)}.${taken}`;
}

/** What has just happened at a step of a replay's `hand`. */
export function caption(state, step, hand, table) {
  const latest = state.position.plays.length ? latestCard(state, table) : latestBidOrPass(state, hand, table);
  const notes = new Set(hand.marks.filter((mark) => mark.step === step).map((mark) => MARKS[mark.type]));
  return html("p", {}, html("b", {}, stageName(state.position, state.phase, step)), " · ", [latest, ...notes].join(" "));
}
