// Events as sentences: each is read to screen readers, and those that are easy to miss are shown as notices.

import { bidsItself } from "../ui/scene.js";
import { SEAT_NAMES, bidName, cardName, listed, outcome, partnerOf, playerName, scoreLine, teamOf } from "../ui/words.js";

function mover(scene, { seat, stand_in }) {
  if (!stand_in) return playerName(scene, seat);
  return `A CPU, standing in for ${seat === scene.seat ? "you" : playerName(scene, seat)},`;
}

const whose = (scene, seat) => (seat === scene.seat ? "Your" : `${playerName(scene, seat)}'s`);

const SENTENCES = {
  dealt: (scene, event) =>
    `Hand ${event.hand_number}. ${playerName(scene, event.dealer)} dealt.` +
    (scene.faceDown.length ? " Your cards are face down." : ""),
  bid: (scene, event) => `${mover(scene, event)} bid ${bidName(event.bid, event.blind)}.`,
  looked: (scene, event) => `${whose(scene, event.seat)} cards are turned up.`,
  passed: (scene, event) => `${mover(scene, event)} passed ${event.card ? `the ${cardName(event.card)}` : "a card"}.`,
  played: (scene, event) => `${mover(scene, event)} played the ${cardName(event.card)}.`,
  trick_won: (scene, event) => `${playerName(scene, event.seat)} took the trick.`,
  hand_scored: (scene) => `The hand is over. ${scoreLine(scene.scores, scene.seat)}.`,
  game_over: (scene, event) => `Game over. ${outcome(event.winner, scene.seat)}`,
};

function seatNews(scene, { seat, kind, away }, before) {
  if (seat === scene.seat) return null;
  if (kind === "cpu") return `A CPU takes ${SEAT_NAMES[seat]}'s seat.`;
  if (kind === "open") return before.seats[seat].kind === "human" ? `${playerName(before, seat)} has left the table.` : null;
  return `${playerName(scene, seat)} ${away ? "is away, so a CPU stands in" : "is at the table"}.`;
}

function cardsReceived(scene, { seat }) {
  if (seat !== (scene.seat && partnerOf(scene.seat))) return null;
  const cards = scene.hands[scene.seat].filter((card) => scene.passed.includes(card));
  return `${playerName(scene, seat)} passed you ${listed(cards.map((card) => `the ${cardName(card)}`))}.`;
}

function resignNews(scene, { seat, resigning }) {
  if (!resigning) return `${playerName(scene, seat)} will play on.`;
  if (seat === scene.seat) return "You have offered to resign. The game goes on until your partner agrees.";
  const mine = scene.seat && teamOf(seat) === teamOf(scene.seat);
  return `${playerName(scene, seat)} wants to resign.${mine ? " To agree, open the menu." : ""}`;
}

const NOTICES = {
  dealt: (scene) => bidsItself(scene) && "This hand has no bids. Each trick scores 10.",
  bid: (scene, { seat, blind }) => blind && seat !== scene.seat && `${playerName(scene, seat)} bid Blind Nil.`,
  passed: cardsReceived,
  trick_won: (scene, { seat }) =>
    scene.bids[seat] === 0 &&
    scene.tricksWon[seat] === 1 &&
    `${whose(scene, seat)} ${bidName(0, scene.blind.includes(seat))} is broken.`,
  seat_changed: seatNews,
  resign_vote: resignNews,
  rematch: () => "A rematch is on offer.",
};

/** `scene` is the one after the event. */
export const narrate = (scene, event) => SENTENCES[event.type]?.(scene, event);
export const noticeOf = (scene, event, before) => NOTICES[event.type]?.(scene, event, before);
