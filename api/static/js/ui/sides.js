// A side is whoever shares a score: "NS" and "EW" with partners, and each of the four seats in cutthroat.
//
// `table` is a view, a scene or a listed game. Its sides are the keys of its `scores`, and `seat` is the viewer's.

import { SEAT_NAMES, clockwiseFrom, playerName, points } from "./words.js";

export const hasPartners = (table) => "NS" in table.scores;
export const sideOf = (table, seat) => Object.keys(table.scores).find((side) => side.includes(seat));

/** The seat's partner, or undefined in cutthroat. */
export const partnerAt = (table, seat) => [...sideOf(table, seat)].find((other) => other !== seat);

/** Every side, clockwise from the viewer's. A spectator looks on from South. */
export const sidesAt = (table) => [...new Set(clockwiseFrom(table.seat ?? "S").map((seat) => sideOf(table, seat)))];

/** The attribute by which the style sheets give each side its colour. */
export const sideColour = (table, side) => ({ "data-side": sidesAt(table).indexOf(side) });

export function sideName(table, side) {
  if (!hasPartners(table)) return playerName(table, side);
  if (table.seat) return sideOf(table, table.seat) === side ? "Us" : "Them";
  return [...side].map((seat) => SEAT_NAMES[seat]).join("–");
}

/** "Us 120, Them 85". In cutthroat it names seats, since four players' names may not fit on a line. */
export function scoreLine(table) {
  const name = (side) => (hasPartners(table) || side === table.seat ? sideName(table, side) : SEAT_NAMES[side]);
  return sidesAt(table)
    .map((side) => `${name(side)} ${points(table.scores[side])}`)
    .join(", ");
}

export function outcome(table, winner) {
  if (!winner) return "A draw";
  if (table.seat && sideOf(table, table.seat) === winner) return "You win!";
  if (!hasPartners(table)) return `${sideName(table, winner)} wins`;
  return table.seat ? "They win" : `${sideName(table, winner)} win`;
}
