// What a seated player can ask of the server, besides making a move.

import { declineRematch, joinRematch } from "../rematches.js";
import { go, link } from "../routes.js";
import { forgetGame, saveSeat, savedSeat } from "../saved-games.js";
import { askToChoose } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { partnerOf, playerName } from "../ui/words.js";

const agreesTo = async (title, text, label) => (await askToChoose(title, text, [label])) !== undefined;

export function seatActions(api, session, redraw) {
  const { id, seat } = session.view;
  const saved = () => savedSeat(id, seat);
  const saveInvites = (changes) => saveSeat({ ...saved(), invites: { ...saved().invites, ...changes } });

  async function vacate(other, kind) {
    const answer = await api.vacate(other, kind);
    saveInvites(answer.invites);
    await session.change(() => answer);
    redraw();
  }

  return {
    savedInvites: () => saved()?.invites ?? {},
    carryLink: () => link(["seat", id, saved().token]),
    start: () => session.change(api.start),
    leave: () => session.change(api.leave),
    comeBack: () => session.change(api.comeBack),
    playOn: () => session.change(api.playOn),
    undo: () => session.change(() => api.undo(session.view.version)),
    rematch: () => joinRematch(saved()),
    vacate,

    /** A seat can open again after its invite was used, and another device can replace the invites. */
    async dropSpentInvites() {
      for (const [other, code] of Object.entries(saved()?.invites ?? {})) {
        if (session.view.seats[other].kind !== "open" || (await api.checkInvite(code)).state === "open") continue;
        if (saved()?.invites[other] === code) saveInvites({ [other]: undefined });
        redraw();
      }
    },

    async standIn(overdue) {
      try {
        await session.change(() => api.standIn(overdue));
      } catch (error) {
        if (error.code !== "not_overdue") throw error;
        notify("There is no need for a stand-in just now.");
        await session.refresh();
      }
    },

    async resign() {
      const { kind, away } = session.view.seats[partnerOf(seat)];
      const needsPartner = kind === "human" && !away && !session.view.resigning.includes(partnerOf(seat));
      const text = needsPartner
        ? "Your team loses once your partner agrees, or a stand-in takes their place."
        : "Your team loses the game.";
      if (await agreesTo("Resign?", text, "Resign the game")) await session.change(api.resign);
    },

    /** For the host. The seat opens again before the deal, and goes to a CPU after it. */
    async remove(other) {
      const text = `${playerName(session.view, other)} loses the seat for good.`;
      if (!(await agreesTo("Remove this player?", text, "Remove the player"))) return;
      await vacate(other, session.view.status === "waiting" ? "open" : "cpu");
    },

    async giveUpSeat() {
      const waiting = session.view.status === "waiting";
      if (!waiting && !(await agreesTo("Give up your seat?", "A CPU takes it, and you cannot come back.", "Give it up"))) return;
      await api.vacate(seat, waiting ? "open" : "cpu");
      forgetGame(id, seat);
      go("#/");
    },

    async renewInvites() {
      const { invites } = await api.invites();
      saveSeat({ ...saved(), invites });
      notify("Here are new links. The old ones no longer work.");
      redraw();
    },

    async declineRematch() {
      await declineRematch(saved(), session.view.rematch_id);
      go("#/");
    },
  };
}
