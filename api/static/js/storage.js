// What this browser remembers: its preferences, and the token of each seat that it holds.

const PREFIX = "spades.";
const SEATS_KEPT = 100;

// Stands in when the browser refuses storage, so that a game still lasts until the page is closed.
const unsaved = new Map();

export function recall(name, fallback) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}

/** Each is `{id, seat, token, invites, missing}`, the newest first. */
export const savedSeats = () => recall("seats", []);

/** The given seat of a game, or without one the seat that was taken last. */
export function savedSeat(id, seat) {
  return savedSeats().find((saved) => saved.id === id && (!seat || saved.seat === seat));
}

export function saveSeat(entry) {
  const others = savedSeats().filter(({ id, seat }) => id !== entry.id || seat !== entry.seat);
  remember("seats", [entry, ...others].slice(0, SEATS_KEPT));
}

/** The token is kept: the game comes back if the server was only started on another data folder. */
export function markMissing(id) {
  remember("seats", savedSeats().map((saved) => (saved.id === id ? { ...saved, missing: true } : saved)));
}
