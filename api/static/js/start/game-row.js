// One game in a list.

import { html } from "../ui/dom.js";
import { LEVELS, listed, namesOf, otherPeople, seatsOfKind } from "../ui/words.js";

/** Who is at a table besides the viewer. */
export function playersAt(game) {
  const others = otherPeople(game);
  if (others.length) return (game.seat ? "With " : "") + namesOf(game, others);
  if (seatsOfKind(game, "open").length) return game.seat ? "With friends" : "An empty table";
  const levels = new Set(seatsOfKind(game, "cpu").map((seat) => LEVELS[game.seats[seat].level]));
  return `${game.seat ? "Just Me" : "Four CPUs"} · ${listed([...levels])}`;
}

/** `details` are lines of small print, each a list of facts. */
export function gameRow({ title, details, action, href }, ...buttons) {
  const lines = details.map((facts) => html("small", {}, facts.filter(Boolean).join(" · ")));
  return html("li", {}, html("a", { href }, html("bdi.one-line", {}, title), html("b", {}, action), lines), buttons);
}
