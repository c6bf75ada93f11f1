// "Your games": every game that this browser has played, watched or imported, the unfinished ones first.

import { gameApi, isOver, viewAsAllowed } from "../api/games.js";
import { keepCurrent } from "../api/polling.js";
import { link } from "../routes.js";
import { forgetGame, noteGame, savedGames } from "../saved-games.js";
import { askToChoose, confirms } from "../ui/dialog.js";
import { button, fill, html, onlyWhenChanged } from "../ui/dom.js";
import { rulesName } from "../ui/house-rules.js";
import { icon } from "../ui/icons.js";
import { outcome, scoreLine } from "../ui/sides.js";
import { moment } from "../ui/times.js";
import { isAlone } from "../ui/words.js";
import { gameRow, playersAt } from "./game-row.js";

const SHOWN_AT_FIRST = 2;
const PAGE = 10;

// Enough of an id to tell apart two games that began in the same minute.
const tag = (id) => `#${id.slice(0, 4)}`;

function standing(view) {
  if (view.status === "waiting") return [view.awaited.includes(view.seat) ? "A rematch waits for you" : "Waiting for players"];
  const state = {
    active: view.legal_actions.length ? "Your turn" : "In play",
    paused: view.abandons_at ? `Paused until ${moment(view.abandons_at)}` : "Paused",
    finished: outcome(view, view.winner),
    abandoned: "Abandoned",
  };
  return [state[view.status], scoreLine(view), !isOver(view) && `hand ${view.position.hand_number}`];
}

function describe({ id, seat, imported, view, problem }, known) {
  const href = link(["game", id], { seat });
  if (!view) {
    const why = problem.code === "not_found" ? "The server does not have it just now." : problem.message;
    return { title: `Game ${tag(id)}`, details: [[why]], action: "Try", href };
  }
  const role = imported ? "Imported" : seat ? !view.seat && "Seat given up" : "Watched";
  const details = [standing(view), [role, rulesName(view.position.rules, known), moment(view.created_at), tag(id)]];
  const title = playersAt(view);
  if (view.seat) return { title, details, action: isOver(view) ? "Open" : "Resume", href };
  if (isOver(view) && view.history.length) return { title, details, action: "Replay", href: link(["replay", id]) };
  return { title, details, action: "Watch", href };
}

/** Asks first, and resolves to whether the game may be forgotten. A seat that others depend on is given up. */
async function release({ id, token, view }) {
  const title = "Remove this game?";
  if (!token || (view && !view.seat)) return confirms(title, "Only its link will lead to it again.", "Remove");
  const api = gameApi(id, token);
  if (view && !isOver(view) && !isAlone(view)) {
    const waiting = view.status === "waiting";
    const text = waiting ? "You leave the table, and your seat opens again." : "A CPU takes your seat, and you cannot come back.";
    if (!(await confirms(title, text, "Give up my seat"))) return false;
    await api.vacate(view.seat, waiting ? "open" : "cpu");
    return true;
  }
  const choices = view && isAlone(view) ? ["Remove", "Also delete it from the server"] : ["Remove"];
  const choice = await askToChoose(title, "This browser forgets the game, and your seat in it.", choices);
  if (choice === 1) await api.delete();
  return choice !== undefined;
}

/** Fetches the game's `view`. If that fails there is a `problem` instead, since the last view may no longer be true. */
async function load(game) {
  try {
    const view = await viewAsAllowed(game.id, game.token);
    if (isOver(view) !== Boolean(game.over)) noteGame(game.id, { over: isOver(view) });
    Object.assign(game, { view, over: isOver(view), problem: undefined });
  } catch (problem) {
    Object.assign(game, { view: undefined, problem });
  }
}

/** The order of the list: own games in play, watched games in play, games that are over, then those the server lacks. */
function rank({ seat, over, view, problem }) {
  if (problem?.code === "not_found") return 3;
  return over ? 2 : (view ?? { seat }).seat ? 0 : 1;
}

export function ownGames(known, signal) {
  let games = [];
  const redraw = onlyWhenChanged();
  let limit = SHOWN_AT_FIRST;
  const list = html("ul.games", {}, html("li.muted.placeholder", {}, "Loading…"));
  const more = button(".plain", "", () => showMore(), { hidden: true });
  const panel = html(
    "section.panel.wide.list",
    { "aria-label": "Your games", hidden: !savedGames().length },
    html("header", {}, html("h2", { tabindex: -1 }, "Your games"), more),
    list,
  );

  async function showMore() {
    limit = limit < games.length ? limit + PAGE : SHOWN_AT_FIRST;
    await draw();
  }

  async function remove(game) {
    if (!(await release(game))) return;
    forgetGame(game.id, game.seat);
    games = games.filter((other) => other !== game);
    await draw();
    panel.querySelector("h2").focus();
  }

  function row(game) {
    const label = `Remove game ${tag(game.id)}`;
    return gameRow(describe(game, known), button(".icon-button", icon("close"), () => remove(game), { "aria-label": label }));
  }

  const shownGames = () => games.toSorted((one, other) => rank(one) - rank(other)).slice(0, limit);

  /** Only the games on show are fetched. One that turns out to be over moves down, and makes room for another. */
  async function draw() {
    const shown = shownGames();
    const unknown = shown.filter((game) => !game.view && !game.problem);
    if (unknown.length) return Promise.all(unknown.map(load)).then(draw);
    panel.hidden = !games.length;
    more.hidden = games.length <= SHOWN_AT_FIRST;
    fill(more, games.length > limit ? `${games.length - limit} more` : "Fewer");
    return redraw(shown.map((game) => describe(game, known)), () => fill(list, shown.map(row)));
  }

  /** Takes in the games that another tab has added or removed, and fetches again those on show that can still change. */
  async function refresh() {
    const current = (saved) => games.find(({ id, seat }) => id === saved.id && seat === saved.seat) ?? saved;
    games = savedGames().map(current);
    await Promise.all(shownGames().filter((game) => !game.view || !game.over).map(load));
    await draw();
  }

  keepCurrent(refresh, signal);
  return panel;
}
