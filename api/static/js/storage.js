// What this browser remembers between visits.

const PREFIX = "spades.";

// Used when the browser refuses storage, so that a game still lasts until the page is closed.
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
