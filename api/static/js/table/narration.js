// Events as sentences: each is read to screen readers, and those that are easy to miss are shown as notices.

import { bidsItself } from "../ui/scene.js";
import { outcome, partnerAt, scoreLine } from "../ui/sides.js";
import { SEAT_NAMES, bidName, cardName, clockwiseFrom, playerName, theCards } from "../ui/words.js";

function mover(scene, { seat, stand_in }) {
  if (!stand_in) return playerName(scene, seat);
  return `A CPU, standing in for ${seat === scene.seat ? "you" : playerName(scene, seat)},`;
}

const whose = (scene, seat) => (seat === scene.seat ? "Your" : `${playerName(scene, seat)}'s`);

const SENTENCES = {
  rematch: () => "A rematch has been asked for.",
  dealt: (scene, event) =>
    `Hand ${event.hand_number}. ${playerName(scene, event.dealer)} dealt.` +
    (scene.faceDown.length ? " Your cards are face down." : ""),
  bid: (scene, event) => `${mover(scene, event)} bid ${bidName(event.bid, event.blind)}.`,
  looked: (scene, event) => `${whose(scene, event.seat)} cards are turned up.`,
  passed: (scene, event) => `${mover(scene, event)} passed ${event.card ? `the ${cardName(event.card)}` : "a card"}.`,
  played: (scene, event) => `${mover(scene, event)} played the ${cardName(event.card)}.`,
  trick_won: (scene, event) => `${playerName(scene, event.seat)} took the trick.`,
  hand_scored: (scene) => `The hand is over. ${scoreLine(scene)}.`,
  game_over: (scene, event) => `Game over. ${outcome(scene, event.winner)}`,
};

function seatNews(scene, { seat, kind, away }, before) {
  if (seat === scene.seat) return null;
  if (kind === "cpu") return `A CPU takes ${SEAT_NAMES[seat]}'s seat.`;
  if (kind === "open") return before.seats[seat].kind === "human" ? `${playerName(before, seat)} has left the table.` : null;
  if (!away) return `${playerName(scene, seat)} is at the table.`;
  return `${playerName(scene, seat)} is away${scene.isDealt ? ", so a CPU stands in" : ""}.`;
}

const isViewersPartner = (scene, seat) => Boolean(scene.seat) && seat === partnerAt(scene, scene.seat);

/** Explains cards that turn up before the viewer's turn, which happens when the partner's bid rules out Blind Nil. */
function choiceLost(scene, { seat }) {
  const [, , across, right] = clockwiseFrom(seat);
  if (seat !== scene.seat || !isViewersPartner(scene, across) || !(across in scene.bids) || right in scene.bids) return null;
  const cause = scene.blind.includes(across) ? "Only one partner may bid Blind Nil" : "That leaves you no Nil";
  const bid = bidName(scene.bids[across], scene.blind.includes(across));
  return `${playerName(scene, across)} bid ${bid}. ${cause}, so your cards are turned up.`;
}

function cardsReceived(scene, { seat }) {
  if (!isViewersPartner(scene, seat)) return null;
  const cards = scene.hands[scene.seat].filter((card) => scene.passed.includes(card));
  return `${playerName(scene, seat)} passed you ${theCards(cards)}.`;
}

function resignNews(scene, { seat, resigning }) {
  if (!resigning) return `${playerName(scene, seat)} will play on.`;
  if (seat === scene.seat) return "You have offered to resign. The game goes on until your partner agrees.";
  return `${playerName(scene, seat)} wants to resign.${isViewersPartner(scene, seat) ? " To agree, open the menu." : ""}`;
}

const NOTICES = {
  dealt: (scene) => bidsItself(scene) && "This hand has no bids. Each trick scores 10.",
  bid: (scene, { seat, blind }) => blind && seat !== scene.seat && `${playerName(scene, seat)} bid Blind Nil.`,
  looked: choiceLost,
  passed: cardsReceived,
  trick_won: (scene, { seat }) =>
    scene.bids[seat] === 0 &&
    scene.tricksWon[seat] === 1 &&
    `${whose(scene, seat)} ${bidName(0, scene.blind.includes(seat))} is broken.`,
  seat_changed: seatNews,
  resign_vote: resignNews,
};

/** `scene` is the one after the event. */
export const narrate = (scene, event) => SENTENCES[event.type]?.(scene, event);
export const noticeOf = (scene, event, before) => NOTICES[event.type]?.(scene, event, before);
