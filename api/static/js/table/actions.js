// What a seated player can ask of the server, besides making a move.

import { declineRematch } from "../rematches.js";
import { go, link, reopen } from "../routes.js";
import { forgetGame, saveSeat, savedSeat } from "../saved-games.js";
import { confirms } from "../ui/dialog.js";
import { notify } from "../ui/notices.js";
import { hasPartners, partnerAt } from "../ui/sides.js";
import { SEAT_NAMES, isAlone, namesOf, otherPeople, playerName, seatsOfKind } from "../ui/words.js";

// Whatever cannot be undone asks first. These say what the player is about to do.

function whatResigningDoes(view) {
  if (!hasPartners(view)) {
    return isAlone(view) ? "The game ends, and you come last." : "A CPU takes your seat, and the others play on without you.";
  }
  const partner = partnerAt(view, view.seat);
  const { kind, away } = view.seats[partner];
  const needsPartner = kind === "human" && !away && !view.resigning.includes(partner);
  return needsPartner
    ? "Your team loses once your partner agrees, or a stand-in takes their place."
    : "Your team loses the game.";
}

function whatRemovingDoes(view, seat) {
  const name = playerName(view, seat);
  if (view.status !== "waiting") return `A CPU takes the seat, and ${name} cannot come back.`;
  return view.public
    ? `The seat opens again. The table is public, so ${name} may come back.`
    : `The seat opens again, and ${name} would need a new link.`;
}

function whatLeavingDoes(view) {
  if (!otherPeople(view).length) return "The table closes, and its links stop working.";
  return view.public
    ? "Your seat opens again, and someone else may take it."
    : "Your seat opens again, and you would need a new link to come back.";
}

function whatStartingDoes(view) {
  const open = seatsOfKind(view, "open").length > 0 && "CPUs take the open seats, and the links to them stop working.";
  const late = view.awaited.length > 0 && `A CPU stands in for ${namesOf(view, view.awaited)}, who can still join.`;
  return [open, late].filter(Boolean).join(" ");
}

export function seatActions(api, session, redraw) {
  const { id, seat } = session.view;
  const saved = () => savedSeat(id, seat);
  // By seat: a code, or null for one that is known to be spent. A seat that is missing may have a code on another device.
  const savedInvites = () => saved()?.invites ?? {};
  const saveInvites = (changes) => saveSeat({ ...saved(), invites: { ...savedInvites(), ...changes } });

  async function vacate(other, kind) {
    const answer = await api.vacate(other, kind);
    saveInvites(answer.invites);
    await session.change(() => answer);
    redraw();
  }

  /** Before the deal the host may replace anyone, so a guest who arrived while the question was open would lose the seat. */
  async function vacateIfUnchanged(other, kind, seen) {
    await session.refresh();
    if (JSON.stringify(session.view.seats[other]) === JSON.stringify(seen.seats[other])) await vacate(other, kind);
    else notify("Someone has just come or gone in that seat, so nothing was changed.");
  }

  async function giveUpSeat(kind) {
    await api.vacate(seat, kind);
    forgetGame(id, seat);
    go("#/");
  }

  return {
    savedInvites,
    carryLink: () => link(["seat", id, saved().token]),
    leave: () => session.change(api.leave),
    comeBack: () => session.change(api.comeBack),
    playOn: () => session.change(api.playOn),
    undo: () => session.change(() => api.undo(session.view.version)),
    openSeat: (other) => vacate(other, "open"),

    async start() {
      if (await confirms("Start now?", whatStartingDoes(session.view), "Start the game")) await session.change(api.start);
    },

    async useCpu(other) {
      const { view } = session;
      const text = `A CPU takes ${SEAT_NAMES[other]}'s seat, and its link stops working. Once no seat is open, the game starts.`;
      if (await confirms("Use a CPU?", text, "Seat a CPU")) await vacateIfUnchanged(other, "cpu", view);
    },

    async newInvite(other) {
      const text = `Any link that was sent for ${SEAT_NAMES[other]}'s seat stops working. The other seats' links stay good.`;
      if (savedInvites()[other] !== null && !(await confirms("Make a new link?", text, "Make a new link"))) return;
      saveInvites((await api.newInvite(other)).invites);
      await session.refresh();
      redraw();
    },

    /** A seat can open again after its invite was used, and another device can replace the invites. */
    async dropSpentInvites() {
      for (const [other, code] of Object.entries(savedInvites())) {
        if (!code || session.view.seats[other].kind !== "open" || (await api.checkInvite(code)).state === "open") continue;
        if (savedInvites()[other] === code) saveInvites({ [other]: null });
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
      if (!(await confirms("Resign?", whatResigningDoes(session.view), "Resign the game"))) return;
      await session.change(api.resign);
      // In cutthroat a CPU may have taken the seat, and the player is now a spectator.
      if (!session.view.seat) reopen();
    },

    /** For the host. The seat opens again before the deal, and goes to a CPU after it. */
    async remove(other) {
      const { view } = session;
      if (!(await confirms("Remove this player?", whatRemovingDoes(view, other), "Remove the player"))) return;
      await vacateIfUnchanged(other, view.status === "waiting" ? "open" : "cpu", view);
    },

    /** If the cards are dealt while the question is open, the server refuses to open the seat, and the player keeps it. */
    async leaveWaitingTable() {
      if (await confirms("Leave the table?", whatLeavingDoes(session.view), "Leave it")) await giveUpSeat("open");
    },

    async declineRematch() {
      if (await declineRematch(saved(), id)) go("#/");
    },

    async giveUpSeat() {
      if (await confirms("Give up your seat?", "A CPU takes it, and you cannot come back.", "Give it up"))
        await giveUpSeat("cpu");
    },
  };
}
