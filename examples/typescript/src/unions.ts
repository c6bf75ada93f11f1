// Nothing here runs. It compiles only if actions and events are discriminated unions.

import type { components } from "./schema.js";

type Action = components["schemas"]["Action"];
type GameEvent = components["schemas"]["GameEvent"];

export function bidOrCard(action: Action): number | string {
  // @ts-expect-error Until `type` is checked, the action may be a bid.
  action.card;
  if (action.type === "look") return "look";
  return action.type === "bid" ? action.bid : action.card;
}

export function playedCard(event: GameEvent): string | undefined {
  // @ts-expect-error A bid has no card.
  if (event.type === "bid") return event.card;
  return event.type === "played" ? event.card : undefined;
}

// @ts-expect-error The fields must match the `type`.
export const mismatched: Action = { type: "bid", card: "AS" };
