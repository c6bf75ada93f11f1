// Rematches: where one stands for a player, and joining or declining it.
//
// `game` is `{id, seat, token}` of the finished game. The same token holds the seat in its rematch.

import { gameApi, isOver, viewAsAllowed } from "./api/games.js";
import { go, link } from "./routes.js";
import { forgetGame, saveSeat, savedSeat } from "./saved-games.js";
import { confirms } from "./ui/dialog.js";
import { notify } from "./ui/notices.js";
import { otherPeople } from "./ui/words.js";

/** The other people who have accepted the rematch and are still there. */
export const readyFor = (rematch) =>
  otherPeople(rematch).filter((seat) => !rematch.awaited.includes(seat) && !rematch.seats[seat].away);

/**
 * Resolves to `{state, rematch}`, with the rematch's view. The states are:
 * - "offered": others are waiting for this player's answer.
 * - "missed": it began without this player, who may still join.
 * - "joined": this player has accepted it.
 * - "unwanted": it still exists, but everyone who accepted it is away.
 * - "declined": this player has no seat in it, or is a spectator.
 * - "finished": it has been played.
 * - "closed": it was abandoned or deleted.
 */
export async function checkRematch({ seat, token }, rematchId) {
  const rematch = await viewAsAllowed(rematchId, token).catch((problem) =>
    problem.code === "not_found" ? null : Promise.reject(problem),
  );
  const state = () => {
    if (!rematch || rematch.status === "abandoned") return "closed";
    if (!rematch.seat) return "declined";
    if (isOver(rematch)) return "finished";
    if (rematch.awaited.includes(seat)) return readyFor(rematch).length ? "offered" : "unwanted";
    if (!rematch.seats[seat].away || savedSeat(rematchId, seat)) return "joined";
    return readyFor(rematch).length ? "missed" : "unwanted";
  };
  return { state: state(), rematch };
}

/** Stores the seat in a rematch that the player has accepted. If this browser lacks it, they accepted on another device. */
export function saveRematchSeat({ seat, token }, rematchId) {
  if (!savedSeat(rematchId, seat)) saveSeat({ id: rematchId, seat, token, cutElsewhere: true });
}

export function openRematch(game, rematchId) {
  saveRematchSeat(game, rematchId);
  go(link(["game", rematchId], { seat: game.seat }));
}

/** Asks for a rematch, or accepts the one that there is. */
export async function joinRematch(game) {
  const { id } = await gameApi(game.id, game.token).rematch();
  saveSeat({ ...savedSeat(id, game.seat), id, seat: game.seat, token: game.token });
  go(link(["game", id], { seat: game.seat }));
}

/** Resolves to whether the seat was given up. */
export async function declineRematch(game, rematchId) {
  if (!(await confirms("Decline the rematch?", "A CPU takes your seat in it, and you cannot join later.", "Decline it")))
    return false;
  // The offer on screen may be out of date: the player may have accepted on another device, and be playing.
  const { state } = await checkRematch(game, rematchId);
  if (state !== "offered" && state !== "unwanted") {
    notify("The rematch is no longer waiting for your answer, so nothing was changed.");
    return false;
  }
  await gameApi(rematchId, game.token).vacate(game.seat, "cpu");
  forgetGame(rematchId, game.seat);
  return true;
}
