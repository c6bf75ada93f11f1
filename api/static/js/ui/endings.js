// When a game ends, and why it did, in words.

import { SEATS, count, playerName, points } from "./words.js";

// The default `max_hands`. It is only a safeguard, so it is not worth a mention.
const USUAL_MOST_HANDS = 100;

export const isShort = (rules) => rules.max_hands < USUAL_MOST_HANDS;

/** False if the hands run out first, however well they go. */
export function canReachTarget(rules) {
  const nil = rules.nil_allowed ? Math.max(rules.nil_value, rules.blind_nil ? rules.blind_nil_value : 0) : 0;
  const contract = rules.ten_for_200 ? 203 : 130;
  const bestHand = rules.partners ? nil + Math.max(contract, nil) : Math.max(contract, nil);
  return rules.max_hands * bestHand >= rules.target_score;
}

/** "to 500", "2 hands" or "to 500 or 8 hands". */
export function gameLength(rules) {
  const [target, hands] = [`to ${rules.target_score}`, count(rules.max_hands, "hand")];
  if (!isShort(rules)) return target;
  return canReachTarget(rules) ? `${target} or ${hands}` : hands;
}

/** `view` is of a finished game. */
export function whyItEnded(view) {
  const { rules } = view.position;
  const side = rules.partners ? "team" : "player";
  // In cutthroat, whoever resigned is placed last.
  const last = SEATS.find((seat) => view.places?.[seat] === SEATS.length);
  return {
    target_score: `The game was to ${rules.target_score}.`,
    losing_score: `A ${side} fell to ${points(rules.losing_score)}.`,
    max_hands: `The game was limited to ${count(rules.max_hands, "hand")}.`,
    boston: `A Boston: one ${side} took all 13 tricks.`,
    resigned: `${last ? playerName(view, last) : `The losing ${side}`} resigned.`,
  }[view.end_reason];
}
