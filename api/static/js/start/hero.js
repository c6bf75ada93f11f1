import { cardFace } from "../ui/cards.js";
import { html } from "../ui/dom.js";

const CARDS = ["TS", "JS", "QS", "KS", "AS"];

export function hero(...extras) {
  const cards = CARDS.map((card, index) => html("span", { "--offset": index - 2 }, cardFace(card)));
  return html(
    "header.hero",
    {},
    html("div.fan", { "aria-hidden": "true" }, cards),
    html("div", {}, html("h1", {}, "Spades"), html("p", {}, "Four players, thirteen tricks, one promise to keep."), extras),
  );
}
