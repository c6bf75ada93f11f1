// Screens are addressed by the URL fragment, which browsers never send, so an invite or a token stays out of server logs.

/** `link(["replay", id], { hand: 2 })` is `#/replay/ID?hand=2`. */
export function link(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${search && "?"}${search}`;
}

export const shareable = (fragment) => location.origin + location.pathname + fragment;

export function currentRoute() {
  const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
  // Ids and invites are URL-safe, so anything else was picked up along the way, like a sentence's full stop.
  const parts = path.split("/").map((part) => part.match(/^[\w-]*/)[0]);
  return { path: parts, query: Object.fromEntries(new URLSearchParams(search)) };
}

export function go(fragment) {
  location.hash = fragment;
}

/** Shows the screen that the address names once more, from the start. */
export const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));

/** Changes the address without changing the screen, so that a reload comes back to the same place. */
export function bookmark(fragment) {
  if (fragment !== location.hash) history.replaceState(null, "", fragment);
}
