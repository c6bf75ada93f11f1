// A scene is what the table shows at one moment, which during an animation is behind the server.
// Events only move cards and counters. Who took a trick and what a hand scored always come from the server.

import { SEATS, partnerOf } from "./words.js";

const forEachSeat = (value) => Object.fromEntries(SEATS.map((seat) => [seat, value(seat)]));
const without = (items, item) => items.filter((other) => other !== item);

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** Each side's score and bags after a hand with this result. */
const standing = (result) => ({ scores: mapValues(result, (side) => side.score), bags: mapValues(result, (side) => side.bags) });

/** Whether the hand on show is played with no bids. */
export const bidsItself = ({ rules, handNumber }) => rules.first_hand_bids_itself && handNumber === 1;

/** How many more than 13 cards a seat holds while its team is passing. */
function passingSurplus({ phase, turn, passes_left, position: { bids, blind, rules } }, seat) {
  if (phase !== "passing" || !turn || ![turn, partnerOf(turn)].includes(seat)) return 0;
  const swapped = blind.includes(turn) ? rules.blind_nil_pass : rules.nil_pass;
  const withPartner = bids[turn] === 0 ? swapped - passes_left : passes_left;
  return bids[seat] === 0 ? -withPartner : withPartner;
}

/** From a view, or from a replay's state with `seat` and `seats` added. */
export function sceneOf(view) {
  const { position } = view;
  const trick = view.trick?.cards ?? {};
  const finishedTricks = Math.floor(position.plays.length / 4);
  const held = (seat) => 13 - finishedTricks - (seat in trick) + passingSurplus(view, seat);
  return {
    rules: position.rules,
    trumps: view.trumps,
    seat: view.seat,
    seats: view.seats,
    isDealt: view.status !== "waiting",
    history: view.history,
    handNumber: position.hand_number,
    /** The number of the first hand in `history`. A game that began from a position may not start at 1. */
    firstHand: position.hand_number - (view.history?.length ?? 0) + (view.result ? 1 : 0),
    dealer: position.dealer,
    hands: position.hands,
    cardsLeft: forEachSeat((seat) => (view.status === "waiting" ? 0 : held(seat))),
    faceDown: view.status === "waiting" ? [] : (view.face_down ?? []),
    bids: position.bids,
    blind: position.blind ?? [],
    /** The passed cards that the viewer saw, until the first trick is over. */
    passed: finishedTricks ? [] : (position.passes ?? []).filter(Boolean),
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
    const history = scene.history.slice(0, hand_number - scene.firstHand);
    return {
      isDealt: true,
      history,
      handNumber: hand_number,
      dealer,
      hands,
      cardsLeft: forEachSeat(() => 13),
      faceDown: scene.seat && !hands[scene.seat] ? [scene.seat] : [],
      bids: {},
      blind: [],
      passed: [],
      tricksWon: forEachSeat(() => 0),
      trick: {},
      lastTrick: history.at(-1)?.last_trick,
      spadesBroken: false,
      ...standing(history.at(-1)?.result ?? mapValues(scene.scores, () => NOTHING_YET)),
    };
  },
  bid: (scene, { seat, bid, blind }) => ({
    bids: { ...scene.bids, [seat]: bid },
    blind: blind ? [...scene.blind, seat] : scene.blind,
  }),
  looked: ({ hands, faceDown }, { seat, cards }) => ({
    hands: cards ? { ...hands, [seat]: cards } : hands,
    faceDown: without(faceDown, seat),
  }),
  passed(scene, { seat, card }) {
    const partner = partnerOf(seat);
    const hands = { ...scene.hands };
    if (seat in hands) hands[seat] = without(hands[seat], card);
    if (partner in hands) hands[partner] = [...hands[partner], card];
    const { cardsLeft } = scene;
    return {
      hands,
      passed: card ? [...scene.passed, card] : scene.passed,
      cardsLeft: { ...cardsLeft, [seat]: cardsLeft[seat] - 1, [partner]: cardsLeft[partner] + 1 },
    };
  },
  played: ({ trick, hands, cardsLeft }, { seat, card }) => ({
    trick: { ...trick, [seat]: card },
    hands: seat in hands ? { ...hands, [seat]: without(hands[seat], card) } : hands,
    cardsLeft: { ...cardsLeft, [seat]: cardsLeft[seat] - 1 },
  }),
  trick_won: ({ tricksWon }, { seat, cards }) => ({
    trick: {},
    passed: [],
    lastTrick: { cards, winner: seat },
    tricksWon: { ...tricksWon, [seat]: tricksWon[seat] + 1 },
  }),
  hand_scored: ({ history, bids, blind, tricksWon, lastTrick }, { result }) => ({
    history: [...history, { bids, blind, tricks: tricksWon, result, last_trick: lastTrick }],
    ...standing(result),
  }),
  seat_changed: ({ seats }, { seat, kind, name, level, away }) => ({
    seats: { ...seats, [seat]: { kind, name, level, away } },
  }),
};

/** An empty table, to show first when a game is about to be animated from its first deal. */
export const beforeTheDeal = (scene) => ({
  ...advance(scene, { type: "dealt", hand_number: 1, hands: {} }),
  history: scene.history,
  faceDown: [],
});

export function advance(scene, event) {
  return { ...scene, turn: null, trickWinner: null, ...CHANGES[event.type]?.(scene, event) };
}
