// The games that this browser has played, watched or imported. None is dropped until its person removes it.

import { recall, remember } from "./storage.js";

/** Each is `{id, seat, token}`, and may have `invites`, `cut` and `cutElsewhere` (see table/cutting.js). The newest is first. */
const savedSeats = () => recall("seats", []);

export const savedSeatsAt = (id) => savedSeats().filter((saved) => saved.id === id);

/** The given seat of a game, or without one the seat that was taken last. */
export function savedSeat(id, seat) {
  return savedSeatsAt(id).find((saved) => !seat || saved.seat === seat);
}

const otherSeats = (id, seat) => savedSeats().filter((saved) => saved.id !== id || saved.seat !== seat);

export function saveSeat(entry) {
  remember("seats", [entry, ...otherSeats(entry.id, entry.seat)]);
}

const allNotes = () => recall("games", []);

/**
 * What is known of a game besides its tokens. Any of these may be missing:
 * `openedAt`, `over`, `imported`, `handsSeen` (how many hands' summaries were shown), `watched` (by the banner), and
 * `commitment` (the first `deal_commitment` that this browser saw).
 */
export const notesOn = (id) => allNotes().find((notes) => notes.id === id) ?? {};

/** Adds the game to "Your games" if it is not there yet. */
export function noteGame(id, changes) {
  remember("games", [{ ...notesOn(id), ...changes, id }, ...allNotes().filter((notes) => notes.id !== id)]);
}

export function forgetGame(id, seat) {
  remember("seats", otherSeats(id, seat));
  if (!savedSeat(id))
    remember(
      "games",
      allNotes().filter((notes) => notes.id !== id),
    );
}

/** One entry for each seat held and each other game, with its notes, the last opened first. */
export function savedGames() {
  const seats = savedSeats();
  const notes = new Map(allNotes().map((game) => [game.id, game]));
  const seated = new Set(seats.map(({ id }) => id));
  const games = [
    ...seats.map((seat) => ({ ...notes.get(seat.id), ...seat })),
    ...[...notes.values()].filter(({ id }) => !seated.has(id)),
  ];
  return games.sort((one, other) => (other.openedAt ?? 0) - (one.openedAt ?? 0));
}
