// Draws cards. Each is drawn in three designs, and cards.css shows the one that reads best at the card's size.
//
// `trumps` is a view's or a state's list of them, best first. It is undefined with the standard deck.

import { COURTS, PIPS, RANK_PATHS, SUIT_PATHS } from "./card-art.js";
import { html, svg } from "./dom.js";
import { JOKER_NAMES, cardName } from "./words.js";

// Colours alternate, so that neighbouring suits are easy to tell apart.
const SUIT_ORDER = "SHCD";
const RANK_ORDER = "AKQJT98765432";
const CARD_CODE = /\b([AKQJT2-9][SHCD]|[BL]J)\b/;
const PLAIN_TRUMPS = [...RANK_ORDER].map((rank) => `${rank}S`);

/** The suit that a card follows, which for a joker or a promoted deuce is spades. */
export const suitOf = (card, trumps = PLAIN_TRUMPS) => (trumps.includes(card) ? "S" : card[1]);

/** The jokers and promoted deuces, best first. */
export const aboveTheAce = (trumps = PLAIN_TRUMPS) => trumps.slice(0, trumps.indexOf("AS"));

const placed = (x, y, scale) => `translate(${x} ${y}) scale(${scale})`;
const pip = (suit, x, y, scale) => svg("path", { class: "pip", d: SUIT_PATHS[suit], transform: placed(x, y, scale) });
const glyph = (rank, x, y, scale) => svg("path", { class: "rank", d: RANK_PATHS[rank], transform: placed(x, y, scale) });
const bothWaysUp = (draw) => [svg("g", {}, draw()), svg("g", { transform: "rotate(180)" }, draw())];
const figure = (rank) => COURTS[rank].map(([paint, d]) => svg("path", { class: paint, d }));

function picture(rank, suit) {
  if (rank === "A") return pip(suit, 0, 0, suit === "S" ? 2.7 : 2);
  const size = rank === "T" ? 0.82 : 0.95;
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, y > 0 ? -size : size));
  const frame = svg("rect", { class: "frame", x: -24, y: -58, width: 48, height: 116, rx: 4 });
  return [frame, bothWaysUp(() => figure(rank))];
}

const trumpBadge = (x, y, scale) =>
  svg("g", { class: "trump-badge", transform: placed(x, y, scale) }, svg("circle", { r: 15 }), pip("S", 0, -0.5, 1));

export function cardFace(card, trumps) {
  const joker = card in JOKER_NAMES;
  const promoted = !joker && aboveTheAce(trumps).includes(card);
  const [rank, suit] = joker ? [card, "S"] : card;
  const badge = (...place) => promoted && trumpBadge(...place);
  const corner = () => [glyph(rank, -37, -52, 0.88), pip(suit, -37, -31, 0.74), badge(-35, -9, 0.72)];
  const emblem =
    rank in COURTS ? svg("g", { transform: placed(9, 70, 1.4) }, figure(rank)) : pip(suit, 6, 36, 2.4);
  return html(
    joker || promoted ? "span.card.high-trump" : "span.card",
    { role: "img", "aria-label": cardName(card) + (promoted ? ", a high trump" : ""), "data-card": card, "data-suit": suit },
    svg(
      "svg",
      { viewBox: "-50 -70 100 140", "aria-hidden": "true" },
      svg("g", { class: "face-large" }, bothWaysUp(corner), picture(rank, suit)),
      svg("g", { class: "face-medium" }, glyph(rank, -27, -44, 1.5), pip(suit, -27, -8, 1.35), badge(6, -46, 1.05)),
      svg("g", { class: "face-medium emblem" }, emblem),
      svg("g", { class: "face-small" }, glyph(rank, 0, -31, 2.5), pip(suit, 0, 34, 2.7), badge(33, 4, 1.05)),
    ),
  );
}

export function suitIcon(suit) {
  return svg("svg", { class: "suit-icon", viewBox: "-11 -11 22 22", "aria-hidden": "true" }, pip(suit, 0, 0, 1));
}

/** A sentence from the server, with each card code such as `TD` drawn as a rank and a suit. */
export function withCards(sentence) {
  const drawn = (card) =>
    card in JOKER_NAMES
      ? html("span.inline-card", {}, JOKER_NAMES[card])
      : html("span.inline-card", { role: "img", "aria-label": cardName(card) }, card[0].replace("T", "10"), suitIcon(card[1]));
  return sentence.split(CARD_CODE).map((part, index) => (index % 2 ? drawn(part) : part));
}

/** The cards of each suit that is held, from the top down. */
export function suits(cards, trumps = PLAIN_TRUMPS) {
  const side = (suit) => [...RANK_ORDER].map((rank) => rank + suit).filter((card) => !trumps.includes(card));
  const held = (suit) => (suit === "S" ? trumps : side(suit)).filter((card) => cards.includes(card));
  return [...SUIT_ORDER].map(held).filter((suit) => suit.length);
}

export const sorted = (cards, trumps) => suits(cards, trumps).flat();
