// A place in a replay is `{hand, step}`: a hand's number, and how many of its bids and cards have been made.

const ROUND = 4;
export const LAST_STEP = 14 * ROUND;

const clamp = (number, low, high) => Math.min(Math.max(Math.trunc(number) || 0, low), high);

export const placeIn = (handCount, hand, step) => ({ hand: clamp(hand, 1, handCount), step: clamp(step, 0, LAST_STEP) });

/** One `unit` ("card", "trick" or "hand") forwards (1) or backwards (-1). The bidding counts as a trick. */
export function moved({ hand, step }, unit, direction, handCount) {
  const size = { card: 1, trick: ROUND, hand: LAST_STEP + 1 }[unit];
  const next = size * (direction > 0 ? Math.floor(step / size) + 1 : Math.ceil(step / size) - 1);
  if (next > LAST_STEP && hand < handCount) return { hand: hand + 1, step: 0 };
  if (next < 0 && hand > 1) return { hand: hand - 1, step: unit === "hand" ? 0 : LAST_STEP };
  return placeIn(handCount, hand, next);
}

export function stageName(step) {
  return step <= ROUND ? "Bidding" : `Trick ${Math.ceil(step / ROUND) - 1}`;
}
