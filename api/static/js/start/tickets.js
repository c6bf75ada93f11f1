// This browser's ticket for quick play. It is stored, so that neither a reload nor a closed tab loses the seat it wins.

import { ticketApi } from "../api/games.js";
import { currentRoute } from "../routes.js";
import { noteGame, saveSeat, savedSeat } from "../saved-games.js";
import { recall, remember } from "../storage.js";

/** Each is `{id, token, request, askedAt}`. There can be one for each open tab. */
const savedTickets = () => recall("tickets", []);

export const savedTicket = (id) => savedTickets().find((ticket) => ticket.id === id);
export const saveTicket = (ticket) => remember("tickets", [ticket, ...savedTickets()]);
export const forgetTicket = (ticket) => remember("tickets", savedTickets().filter(({ id }) => id !== ticket.id));

/** Acts on the server's answer about a ticket: stores the seat if it has won one, and forgets it unless it still waits. */
export function settleTicket(ticket, { status, game_id: id, seat }) {
  if (status === "matched" && !savedSeat(id, seat)) {
    saveSeat({ id, seat, token: ticket.token });
    noteGame(id, { openedAt: Date.now(), watched: true });
  }
  if (status !== "waiting") forgetTicket(ticket);
}

/** Finds out what became of tickets whose screen was left or closed before they were settled. */
export async function collectLeftTickets() {
  for (const ticket of savedTickets().filter(({ id }) => id !== currentRoute().path[1])) {
    try {
      settleTicket(ticket, await ticketApi(ticket).status());
    } catch (problem) {
      if (!problem.temporary) forgetTicket(ticket);
    }
  }
}
