// Opens a live table, for a player or a spectator.

import { gameApi, isOver, viewAsAllowed } from "../api/games.js";
import { persist } from "../api/http.js";
import { isWorthWatching } from "../banner.js";
import { reopen } from "../routes.js";
import { noteGame, savedSeat } from "../saved-games.js";
import { fill, html } from "../ui/dom.js";
import { showLasting } from "../ui/notices.js";
import { HOW_TO_CARRY_A_SEAT } from "../ui/words.js";
import { cutTheDeck } from "./cutting.js";
import { Table } from "./table.js";

export async function tableScreen(root, { id, query, signal }) {
  const token = savedSeat(id, query.seat)?.token;
  const connecting = () => fill(root, html("p.loading", { role: "status" }, "Connecting…"));
  const view = await persist(() => viewAsAllowed(id, token), signal, connecting);
  noteGame(id, { openedAt: Date.now(), over: isOver(view), watched: isWorthWatching(view) });
  cutTheDeck(view, signal);

  const table = new Table(gameApi(id, view.seat && token), view, signal);
  fill(root, table.element);
  if (!view.seat && token) showLasting("You no longer have a seat at this table, so you are watching.");
  else if (!view.seat && query.seat) showLasting(`You are watching. Is this your seat? ${HOW_TO_CARRY_A_SEAT}`);
  try {
    await table.run(/^\d+$/.test(query.after) ? Number(query.after) : undefined);
  } catch (error) {
    if (error.code !== "unauthorized" || signal.aborted) throw error;
    reopen();
  }
}
