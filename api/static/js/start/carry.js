// Where a link that carries a seat to another device leads. The token is stored, and removed from the address at once.

import { viewAsAllowed } from "../api/games.js";
import { persist } from "../api/http.js";
import { link } from "../routes.js";
import { saveSeat, savedSeat } from "../saved-games.js";
import { notifyOfRetry } from "../ui/notices.js";

export async function carryScreen(_root, { id, code: token, signal }) {
  const { seat } = await persist(() => viewAsAllowed(id, token), signal, notifyOfRetry);
  if (!seat) throw new Error("This link holds no seat. Either it is not complete, or the seat has been given up.");
  saveSeat({ ...savedSeat(id, seat), id, seat, token, cutElsewhere: true });
  location.replace(link(["game", id], { seat }));
}
