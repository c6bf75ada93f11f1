// How the API's codes read in English.

export const SEATS = ["N", "E", "S", "W"];
export const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };
export const LEVELS = { casual: "Casual", regular: "Regular", sharp: "Sharp" };

const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
export const bidName = (bid) => (bid === 0 ? "Nil" : String(bid));
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const points = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? `+${number}` : points(number));
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** "bid 3" or "play the ace of spades". */
export function actionPhrase(action) {
  return action.type === "bid" ? `bid ${bidName(action.bid)}` : `play the ${cardName(action.card)}`;
}

/** That seat, then its left, its partner and its right. */
export const clockwiseFrom = (seat) => SEATS.map((_, turns) => SEATS[(SEATS.indexOf(seat) + turns) % 4]);
export const teamOf = (seat) => ("NS".includes(seat) ? "NS" : "EW");

/** Both teams, the viewer's first. A spectator's seat is null. */
export const teamsFor = (viewer) => (viewer && teamOf(viewer) === "EW" ? ["EW", "NS"] : ["NS", "EW"]);

export function teamName(team, viewer) {
  if (viewer) return teamOf(viewer) === team ? "Us" : "Them";
  return team === "NS" ? "North–South" : "East–West";
}

/** `table` is anything with `seats` and the viewer's `seat`. */
export function playerName(table, seat) {
  return seat === table.seat ? "You" : table.seats[seat].name || SEAT_NAMES[seat];
}

export const seatsOfKind = (table, kind) => SEATS.filter((seat) => table.seats[seat].kind === kind);
export const peopleAt = (table) => seatsOfKind(table, "human").map((seat) => playerName(table, seat));

export function scoreLine(scores, viewer) {
  return teamsFor(viewer)
    .map((team) => `${teamName(team, viewer)} ${points(scores[team])}`)
    .join(", ");
}

export function outcome(winner, viewer) {
  if (!winner) return "A draw";
  if (!viewer) return `${teamName(winner)} win`;
  return teamOf(viewer) === winner ? "You win!" : "They win";
}
