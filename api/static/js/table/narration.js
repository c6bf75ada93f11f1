// Events as sentences, for screen readers and notices.

import { SEAT_NAMES, bidName, cardName, outcome, playerName, scoreLine } from "../ui/words.js";

function mover(scene, { seat, stand_in }) {
  if (!stand_in) return playerName(scene, seat);
  return `A CPU, standing in for ${seat === scene.seat ? "you" : playerName(scene, seat)},`;
}

function seatNews(scene, { seat, kind, away }) {
  if (seat === scene.seat) return null;
  if (kind === "cpu") return `A CPU takes ${SEAT_NAMES[seat]}'s seat.`;
  return `${playerName(scene, seat)} ${away ? "is away, so a CPU stands in" : "is at the table"}.`;
}

const SENTENCES = {
  dealt: (scene, event) => `Hand ${event.hand_number}. ${playerName(scene, event.dealer)} dealt.`,
  bid: (scene, event) => `${mover(scene, event)} bid ${bidName(event.bid)}.`,
  played: (scene, event) => `${mover(scene, event)} played the ${cardName(event.card)}.`,
  trick_won: (scene, event) => `${playerName(scene, event.seat)} took the trick.`,
  hand_scored: (scene) => `The hand is over. ${scoreLine(scene.scores, scene.seat)}.`,
  game_over: (scene, event) => `Game over. ${outcome(event.winner, scene.seat)}`,
  seat_changed: seatNews,
};

/** `scene` is the one after the event. */
export const narrate = (scene, event) => SENTENCES[event.type]?.(scene, event);
