// A scene is what the table shows at one moment, which during an animation is behind the server.
// Events only move cards and counters about: every judgement in a scene is the server's.

import { SEATS } from "./words.js";

const forEachSeat = (value) => Object.fromEntries(SEATS.map((seat) => [seat, value(seat)]));
const without = (cards, card) => cards.filter((held) => held !== card);

function standing({ NS, EW }) {
  return { scores: { NS: NS.score, EW: EW.score }, bags: { NS: NS.bags, EW: EW.bags } };
}

/** From a view, or from a replay's state with `seat` and `seats` added. */
export function sceneOf(view) {
  const { position } = view;
  const trick = view.trick?.cards ?? {};
  const finishedTricks = Math.floor(position.plays.length / 4);
  return {
    seat: view.seat,
    seats: view.seats,
    history: view.history,
    handNumber: position.hand_number,
    dealer: position.dealer,
    hands: position.hands,
    cardsLeft: forEachSeat((seat) => (view.status === "waiting" ? 0 : 13 - finishedTricks - (seat in trick))),
    bids: position.bids,
    tricksWon: view.tricks_won,
    turn: view.turn,
    trick,
    trickWinner: null,
    lastTrick: view.last_trick ?? view.history?.at(-1)?.last_trick,
    spadesBroken: view.spades_broken,
    ...(view.result ? standing(view.result) : { scores: position.scores, bags: position.bags }),
  };
}

const NOTHING_YET = { score: 0, bags: 0 };

// What each type of event changes.
const CHANGES = {
  dealt(scene, { hand_number, dealer, hands }) {
    const history = scene.history.slice(0, hand_number - 1);
    return {
      history,
      handNumber: hand_number,
      dealer,
      hands,
      cardsLeft: forEachSeat(() => 13),
      bids: {},
      tricksWon: forEachSeat(() => 0),
      trick: {},
      lastTrick: history.at(-1)?.last_trick,
      spadesBroken: false,
      ...standing(history.at(-1)?.result ?? { NS: NOTHING_YET, EW: NOTHING_YET }),
    };
  },
  bid: ({ bids }, { seat, bid }) => ({ bids: { ...bids, [seat]: bid } }),
  played: ({ trick, hands, cardsLeft }, { seat, card }) => ({
    trick: { ...trick, [seat]: card },
    hands: seat in hands ? { ...hands, [seat]: without(hands[seat], card) } : hands,
    cardsLeft: { ...cardsLeft, [seat]: cardsLeft[seat] - 1 },
  }),
  trick_won: ({ tricksWon }, { seat, cards }) => ({
    trick: {},
    lastTrick: { cards, winner: seat },
    tricksWon: { ...tricksWon, [seat]: tricksWon[seat] + 1 },
  }),
  hand_scored: ({ history, bids, tricksWon, lastTrick }, { result }) => ({
    history: [...history, { bids, tricks: tricksWon, result, last_trick: lastTrick }],
    ...standing(result),
  }),
  seat_changed: ({ seats }, { seat, kind, name, level, away }) => ({
    seats: { ...seats, [seat]: { kind, name, level, away } },
  }),
};

/** An empty table, which gives away nothing of a game that is about to be played out. */
export const beforeTheDeal = (scene) => ({
  ...advance(scene, { type: "dealt", hand_number: 1, hands: {} }),
  history: scene.history,
});

export function advance(scene, event) {
  return { ...scene, turn: null, trickWinner: null, ...CHANGES[event.type]?.(scene, event) };
}
