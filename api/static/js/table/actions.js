// What a seated player can ask of the server, besides making a move.

import { go, link } from "../routes.js";
import { saveSeat, savedSeat } from "../storage.js";
import { notify } from "../ui/notices.js";

export function seatActions(api, session, redraw) {
  const { id, seat } = session.view;
  const saved = () => savedSeat(id, seat);
  return {
    savedInvites: () => saved().invites ?? {},
    start: () => session.change(api.start),
    leave: () => session.change(api.leave),
    comeBack: () => session.change(api.comeBack),
    undo: () => session.change(() => api.undo(session.view.version)),

    async renewInvites() {
      const { invites } = await api.invites();
      saveSeat({ ...saved(), invites });
      notify("Here are new links. The old ones no longer work.");
      redraw();
    },

    async rematch() {
      const rematchId = (await api.rematch()).id;
      saveSeat({ id: rematchId, seat, token: saved().token });
      go(link(["game", rematchId], { seat }));
    },
  };
}
