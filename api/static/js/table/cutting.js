// Cuts the deck for the player, unasked, and keeps what "Check the deals" needs in order to compare later.
//
// A cut is random text that goes into every later shuffle, so that the server cannot have chosen those deals.

import { gameApi, isOver, randomText } from "../api/games.js";
import { persist } from "../api/http.js";
import { noteGame, notesOn, saveSeat, savedSeat } from "../saved-games.js";

export async function cutTheDeck(view, signal) {
  const { id, seat, deal_commitment: commitment } = view;
  if (!commitment || isOver(view)) return;
  if (!notesOn(id).commitment) noteGame(id, { commitment });

  // A second cut would replace the first, so a seat that was taken on another device keeps that device's cut.
  const saved = seat && savedSeat(id, seat);
  if (!saved || saved.cut || saved.cutElsewhere) return;
  const text = randomText();
  try {
    const { from_hand: fromHand } = await persist(() => gameApi(id, saved.token).cut(text), signal, () => {});
    if (savedSeat(id, seat)) saveSeat({ ...savedSeat(id, seat), cut: { text, fromHand } });
  } catch (problem) {
    // The server refuses a cut in a contest, and once the game is over. Play goes on without one.
    if (problem.name !== "Problem") throw problem;
  }
}
