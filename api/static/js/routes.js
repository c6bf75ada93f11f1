// Screens are addressed by the URL fragment, which browsers never send, so an invite or a token stays out of server logs.

/** `link(["replay", id], { hand: 2 })` is `#/replay/ID?hand=2`. */
export function link(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${search && "?"}${search}`;
}

export const shareable = (fragment) => location.origin + location.pathname + fragment;

export function currentRoute() {
  const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
  // Ids and invites have only URL-safe characters. Anything else was copied with the link, like a sentence's full stop.
  const parts = path.split("/").map((part) => part.match(/^[\w-]*/)[0]).filter(Boolean);
  return { path: parts, query: Object.fromEntries(new URLSearchParams(search)) };
}

export function go(fragment) {
  location.hash = fragment;
}

/** Shows the screen that the address names once more, from the start. */
export const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));

const screenOf = (fragment) => fragment.split("?")[0];

/**
 * Records a place within the current screen in the address, so that a reload comes back to it.
 * The address changes a moment before the old screen stops. In that moment this does nothing, or it would undo the move.
 */
export function bookmark(fragment) {
  const stillHere = screenOf(fragment) === link(currentRoute().path);
  if (stillHere && fragment !== location.hash) history.replaceState(null, "", fragment);
}
