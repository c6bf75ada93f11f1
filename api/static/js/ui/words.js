// How the API's codes read in English.

export const SEATS = ["N", "E", "S", "W"];
export const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };
export const LEVELS = { casual: "Casual", regular: "Regular", sharp: "Sharp" };

export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
export const JOKER_NAMES = { BJ: "big joker", LJ: "little joker" };

export const cardName = (card) => JOKER_NAMES[card] ?? `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;
export const bidName = (bid, blind) => (blind ? "Blind Nil" : bid === 0 ? "Nil" : String(bid));
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const points = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? `+${number}` : points(number));
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** "a, b and c". */
export const listed = (phrases) => new Intl.ListFormat("en-GB").format(phrases);
export const theCards = (cards) => listed(cards.map((card) => `the ${cardName(card)}`));

/** "bid 3", "look at the cards", "pass the 2 of clubs" or "play the ace of spades". */
export function actionPhrase({ type, bid, blind, card }) {
  if (type === "look") return "look at the cards";
  return type === "bid" ? `bid ${bidName(bid, blind)}` : `${type} the ${cardName(card)}`;
}

/** That seat, then the seats on its left, across from it and on its right. */
export const clockwiseFrom = (seat) => SEATS.map((_, turns) => SEATS[(SEATS.indexOf(seat) + turns) % 4]);

/** For what happens only between partners, such as passing cards. Elsewhere use `partnerAt` in sides.js. */
export const partnerOf = (seat) => clockwiseFrom(seat)[2];

export const HOW_TO_CARRY_A_SEAT = "Open the table's menu in the browser that has the seat, and choose “Play on another device”.";

// Any character but those that show as nothing: spaces, controls, lone accents, fillers and the blank Braille pattern.
const VISIBLE_CHARACTER = /[^\p{Z}\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

export const isVisible = (text) => VISIBLE_CHARACTER.test(text ?? "");

/** `table` is anything with `seats` and the viewer's `seat`. */
export function playerName(table, seat) {
  const { name } = table.seats[seat];
  return seat === table.seat ? "You" : isVisible(name) ? name : SEAT_NAMES[seat];
}

export const seatsOfKind = (table, kind) => SEATS.filter((seat) => table.seats[seat].kind === kind);
/** The open seats that a stranger may take. */
export const seatsForAnyone = (game) =>
  game.public ? seatsOfKind(game, "open").filter((seat) => !game.reserved.includes(seat)) : [];
export const isAlone = (view) => Boolean(view.seat) && seatsOfKind(view, "cpu").length === SEATS.length - 1;
export const otherPeople = (table) => seatsOfKind(table, "human").filter((seat) => seat !== table.seat);
export const namesOf = (table, seats) => listed(seats.map((seat) => playerName(table, seat)));
