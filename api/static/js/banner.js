// The banner that calls a player back to a table while they are on another screen: for a game in play, or a rematch.

import { gameApi, isOver } from "./api/games.js";
import { keepCurrent } from "./api/polling.js";
import { checkRematch, declineRematch, joinRematch, readyFor, saveRematchSeat } from "./rematches.js";
import { currentRoute, link } from "./routes.js";
import { noteGame, savedGames, savedSeat } from "./saved-games.js";
import { collectLeftTickets } from "./start/tickets.js";
import { button, fill, html, onlyWhenChanged } from "./ui/dom.js";
import { isAlone, namesOf, otherPeople } from "./ui/words.js";

// To keep requests few, only the latest games are watched, and only for an evening.
const MOST_WATCHED = 3;
const WATCHED_FOR_MS = 6 * 3600 * 1000;

const banner = document.getElementById("banner");
const redraw = onlyWhenChanged();
const dismissed = new Set();

/** Whether something can happen at a table while this player is not looking. */
export const isWorthWatching = (view) => Boolean(view.seat) && (!isAlone(view) || (Boolean(view.turn_seconds) && !isOver(view)));

const isOnScreen = (id) => currentRoute().path[0] === "game" && currentRoute().path[1] === id;
const stopWatching = ({ id }) => noteGame(id, { watched: false });

// A call is `{key, gameIds, text, buttons}`. Its key changes whenever there is something new to say.

function dismissButton(key) {
  return button("", "Not now", () => {
    dismissed.add(key);
    show();
  });
}

function callToTable({ id, seat }, view) {
  if (view.status !== "active" || view.seats[seat].away) return undefined;
  const myTurn = view.legal_actions.length > 0;
  const key = myTurn ? `${id}/turn/${view.waiting_since}` : `${id}/in-play`;
  const game = isAlone(view) ? "game" : ["game with ", html("bdi", {}, namesOf(view, otherPeople(view)))];
  return {
    key,
    gameIds: [id],
    text: myTurn ? ["It is your turn in your ", game, "."] : ["Your ", game, " is in play."],
    buttons: [
      html("a.button.primary", { href: link(["game", id], { seat }), "aria-label": "Go to the table" }, "Go"),
      dismissButton(key),
    ],
  };
}

async function callToRematch(game, rematchId) {
  const { state, rematch } = await checkRematch(game, rematchId);
  if (state === "joined" && !savedSeat(rematchId, game.seat)) {
    saveRematchSeat(game, rematchId);
    noteGame(rematchId, { openedAt: Date.now(), watched: true });
  }
  // Until its deal, a rematch can still be withdrawn and asked for again.
  if (["joined", "declined", "finished"].includes(state) && rematch.status !== "waiting") stopWatching(game);
  if (state !== "offered" && state !== "missed") return undefined;
  const key = `${rematchId}/${state}/${readyFor(rematch)}`;
  const decline = async () => (await declineRematch(game, rematchId)) && show();
  return {
    key,
    gameIds: [game.id, rematchId],
    text: ["A rematch with ", html("bdi", {}, namesOf(rematch, readyFor(rematch))), "?"],
    buttons: [
      button(".primary", "Join", () => joinRematch(game), { "aria-label": "Join the rematch" }),
      state === "offered" ? button("", "No thanks", decline) : dismissButton(key),
    ],
  };
}

async function callFrom(game) {
  try {
    const view = await gameApi(game.id, game.token).view();
    if (!isOver(view)) return callToTable(game, view);
    if (view.status === "abandoned" || isAlone(view) || view.rematch === false) return stopWatching(game);
    return view.rematch_id && (await callToRematch(game, view.rematch_id));
  } catch (problem) {
    if (problem.name !== "Problem") throw problem;
    return problem.temporary ? undefined : stopWatching(game);
  }
}

async function findCall() {
  await collectLeftTickets();
  const watched = savedGames().filter((game) => game.token && game.watched && Date.now() - game.openedAt < WATCHED_FOR_MS);
  for (const game of watched.filter(({ id }) => !isOnScreen(id)).slice(0, MOST_WATCHED)) {
    const call = await callFrom(game);
    if (call && !dismissed.has(call.key) && !call.gameIds.some(isOnScreen)) return call;
  }
  return undefined;
}

let onShow;

function show(call) {
  onShow = call;
  redraw(call?.key, () => fill(banner, call && [html("p", {}, call.text), call.buttons]));
}

export function watchOtherTables() {
  keepCurrent(async () => show(await findCall()));
  addEventListener("hashchange", () => onShow?.gameIds.some(isOnScreen) && show());
}
