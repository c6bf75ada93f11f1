// The rematch buttons of a finished game. The old game has no events for what happens at its rematch, so this polls.

import { gameApi } from "../api/games.js";
import { keepCurrent } from "../api/polling.js";
import { checkRematch, declineRematch, joinRematch, openRematch } from "../rematches.js";
import { link, reopen } from "../routes.js";
import { savedSeat } from "../saved-games.js";
import { button, fill, html, onlyWhenChanged } from "../ui/dom.js";

const primaryLink = (label, href) => html("a.button.primary", { href }, label);

/** `onDrawn()` is called whenever the buttons have changed. It polls until `signal` aborts. */
export function rematchChoices({ id, seat, rematch: allowed, rematch_id: rematchId }, onDrawn, signal) {
  const game = seat ? savedSeat(id, seat) : { id };
  const ask = (label) => button(".primary", label, () => joinRematch(game));
  if (!rematchId) return seat && (allowed === false ? primaryLink("New game", "#/") : ask("Rematch"));

  const element = html("span.choices");
  const redraw = onlyWhenChanged();
  const open = (label) => button(".primary", label, () => openRematch(game, rematchId));
  const choices = {
    offered: () => [ask("Join the rematch"), button("", "No thanks", () => declineRematch(game, rematchId).then(refresh))],
    missed: () => ask("Join the rematch"),
    joined: () => open("Back to the rematch"),
    unwanted: () => ask("Rematch"),
    declined: () => primaryLink("Watch the rematch", link(["game", rematchId])),
    finished: () => open("See the rematch"),
    closed: () => primaryLink("New game", "#/"),
  };

  async function refresh() {
    try {
      const { state } = await checkRematch(game, rematchId);
      // A rematch that its asker left is withdrawn, and the old game is then open to another. Its stream has ended by now.
      const withdrawn = state === "closed" && (await gameApi(id).view()).rematch_id !== rematchId;
      signal.throwIfAborted();
      if (withdrawn) reopen();
      else redraw(state, () => onDrawn(fill(element, choices[state]())));
    } catch (problem) {
      if (!problem.temporary) throw problem;
    }
  }

  keepCurrent(refresh, signal);
  return element;
}
