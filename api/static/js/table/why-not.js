// The rule behind a card or a bid that is not among the view's `legal_actions`.

import { aboveTheAce, suitOf } from "../ui/cards.js";
import { SUIT_NAMES, bidName, capitalised, cardName, count, partnerOf } from "../ui/words.js";

export function whyNotCard({ phase, trick, trumps }, card) {
  if (phase === "bidding") return "Choose your bid first.";
  const led = trick.cards[trick.leader];
  const [promoted] = [card, led].filter((each) => aboveTheAce(trumps).includes(each));
  const note = promoted ? ` The ${cardName(promoted)} counts as a spade.` : "";
  if (!led) return `Spades are not broken yet, so lead another suit.${note}`;
  const suit = SUIT_NAMES[suitOf(led, trumps)];
  return `${capitalised(suit)} were led, and you have one, so you must follow ${suit}.${note}`;
}

/** Which bids Whiz, Mirror or Suicide allows this seat. Undefined under standard bidding. */
export function biddingRule({ seat, trumps, position: { rules, hands, bids } }) {
  const held = hands[seat].filter((card) => suitOf(card, trumps) === "S").length;
  const bidYourSpades = (orElse) => (held ? `bid your ${count(held, "spade")}${orElse}` : "you have no spades, so bid Nil");
  const partner = bids[partnerOf(seat)];
  const afterPartner = partner ? "your partner did not bid Nil, so you must" : "after your partner's Nil, bid 4 or more";
  return {
    whiz: `Whiz: ${bidYourSpades(", or Nil")}.`,
    mirror: `Mirror: ${bidYourSpades("")}.`,
    suicide: `Suicide: ${partner === undefined ? "bid Nil, or 4 or more" : afterPartner}.`,
  }[rules.bidding];
}

export function whyNotBid(view, bid) {
  const { rules, bids } = view.position;
  const partner = bids[partnerOf(view.seat)];
  if (biddingRule(view)) return biddingRule(view);
  if (bid === 0 && !rules.nil_allowed) return "This table plays without Nil, so the lowest bid is 1.";
  const tooLow = partner !== undefined && partner + bid < rules.min_team_bid;
  const limit = tooLow ? `must bid at least ${rules.min_team_bid}` : `may bid at most ${rules.max_team_bid}`;
  return `A team ${limit}, and your partner ${partner === undefined ? "has yet to bid" : `bid ${bidName(partner)}`}.`;
}
