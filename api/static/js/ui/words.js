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

/** "bid 3", "look at the cards", "pass the 2 of clubs" or "play the ace of spades". */
export function actionPhrase({ type, bid, blind, card }) {
  if (type === "look") return "look at the cards";
  return type === "bid" ? `bid ${bidName(bid, blind)}` : `${type} the ${cardName(card)}`;
}

/** That seat, then its left, its partner and its right. */
export const clockwiseFrom = (seat) => SEATS.map((_, turns) => SEATS[(SEATS.indexOf(seat) + turns) % 4]);
export const partnerOf = (seat) => clockwiseFrom(seat)[2];
export const teamOf = (seat) => ("NS".includes(seat) ? "NS" : "EW");

/** Both teams, the viewer's first. A spectator's seat is null. */
export const teamsFor = (viewer) => (viewer && teamOf(viewer) === "EW" ? ["EW", "NS"] : ["NS", "EW"]);

export function teamName(team, viewer) {
  if (viewer) return teamOf(viewer) === team ? "Us" : "Them";
  return team === "NS" ? "North–South" : "East–West";
}

export const HOW_TO_CARRY_A_SEAT = "Open the table's menu in the browser that has the seat, and choose “Play on another device”.";

// Spaces, controls, lone accents, fillers and the blank Braille pattern leave no mark.
const LEAVES_A_MARK = /[^\p{Z}\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

export const isVisible = (text) => LEAVES_A_MARK.test(text ?? "");

/** `table` is anything with `seats` and the viewer's `seat`. */
export function playerName(table, seat) {
  const { name } = table.seats[seat];
  return seat === table.seat ? "You" : isVisible(name) ? name : SEAT_NAMES[seat];
}

export const seatsOfKind = (table, kind) => SEATS.filter((seat) => table.seats[seat].kind === kind);
export const isAlone = (view) => Boolean(view.seat) && seatsOfKind(view, "cpu").length === SEATS.length - 1;
export const peopleAt = (table) => seatsOfKind(table, "human").map((seat) => playerName(table, seat));

export function scoreLine(scores, viewer) {
  return teamsFor(viewer)
    .map((team) => `${teamName(team, viewer)} ${points(scores[team])}`)
    .join(", ");
}

const END_REASONS = {
  target_score: (rules) => `The game was to ${rules.target_score}.`,
  losing_score: (rules) => `A team fell to ${points(rules.losing_score)}.`,
  max_hands: (rules) => `The game was limited to ${count(rules.max_hands, "hand")}.`,
  boston: () => "A Boston: one team took all 13 tricks.",
  resigned: () => "The losing team resigned.",
};

export const whyItEnded = (endReason, rules) => END_REASONS[endReason](rules);

export function outcome(winner, viewer) {
  if (!winner) return "A draw";
  if (!viewer) return `${teamName(winner)} win`;
  return teamOf(viewer) === winner ? "You win!" : "They win";
}
