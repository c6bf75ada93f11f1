// Rematches: taking or declining one, and hearing of one on any other screen.

import { gameApi, isOver } from "./api/games.js";
import { currentRoute, go, link } from "./routes.js";
import { forgetGame, noteGame, saveSeat, savedGames, savedSeat } from "./saved-games.js";
import { button, fill, html } from "./ui/dom.js";
import { listed, playerName, seatsOfKind } from "./ui/words.js";

const POLL_MS = 4000;
// Only the latest games with other people are asked about, and only for an evening.
const MOST_WATCHED = 3;
const WATCHED_FOR_MS = 6 * 3600 * 1000;

const banner = document.getElementById("rematch");
let offered;

function settle(id) {
  noteGame(id, { awaitsRematch: false });
  offered = undefined;
  fill(banner);
}

export async function joinRematch({ id, seat, token }) {
  const rematchId = (await gameApi(id, token).rematch()).id;
  saveSeat({ ...savedSeat(rematchId, seat), id: rematchId, seat, token });
  settle(id);
  go(link(["game", rematchId], { seat }));
}

export async function declineRematch({ id, seat, token }, rematchId) {
  await gameApi(rematchId, token).vacate(seat, "cpu");
  forgetGame(rematchId, seat);
  settle(id);
}

/** The view of the game's rematch, if there is one that goes on without this seat's person. */
async function rematchOf({ id, seat, token }) {
  const { status, rematch_id } = await gameApi(id, token).view();
  if (!rematch_id && status !== "abandoned") return null;
  const rematch = rematch_id && (await gameApi(rematch_id, token).view());
  if (rematch && !isOver(rematch) && (rematch.awaited.includes(seat) || rematch.seats[seat].away)) return rematch;
  noteGame(id, { awaitsRematch: false });
  return null;
}

function offer(game, rematch) {
  const ready = seatsOfKind(rematch, "human").filter((seat) => !rematch.awaited.includes(seat) && !rematch.seats[seat].away);
  const names = listed(ready.map((seat) => playerName(rematch, seat))) || "your table";
  return [
    html("p", {}, "A rematch with ", html("bdi", {}, names), "?"),
    button(".primary", "Join", () => joinRematch(game), { "aria-label": "Join the rematch" }),
    button("", "No thanks", () => declineRematch(game, rematch.id)),
  ];
}

async function findOffer() {
  const recent = savedGames().filter((game) => game.token && game.awaitsRematch && Date.now() - game.openedAt < WATCHED_FOR_MS);
  // A table on screen shows its own rematch.
  const onScreen = (id) => currentRoute().path[0] === "game" && currentRoute().path[1] === id;
  for (const game of recent.filter(({ id }) => !onScreen(id)).slice(0, MOST_WATCHED)) {
    const rematch = await rematchOf(game).catch((problem) => {
      if (problem.code === "unauthorized" || problem.code === "not_found") noteGame(game.id, { awaitsRematch: false });
    });
    if (rematch && !onScreen(game.id) && !onScreen(rematch.id)) return { game, rematch };
  }
  return {};
}

export async function watchForRematches() {
  const { game, rematch } = document.hidden ? {} : await findOffer();
  if (rematch?.id !== offered) fill(banner, rematch && offer(game, rematch));
  offered = rematch?.id;
  setTimeout(watchForRematches, POLL_MS);
}
