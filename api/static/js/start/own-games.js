// "Your games": every game that this browser has played, watched or imported, the unfinished ones first.

import { gameApi, isOver, viewAsAllowed } from "../api/games.js";
import { link } from "../routes.js";
import { forgetGame, noteGame, savedGames } from "../saved-games.js";
import { askToChoose } from "../ui/dialog.js";
import { button, fill, html } from "../ui/dom.js";
import { rulesName } from "../ui/house-rules.js";
import { icon } from "../ui/icons.js";
import { moment } from "../ui/times.js";
import { isAlone, outcome, scoreLine } from "../ui/words.js";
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
    finished: outcome(view.winner, view.seat),
    abandoned: "Abandoned",
  };
  return [state[view.status], scoreLine(view.scores, view.seat), !isOver(view) && `hand ${view.position.hand_number}`];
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

/** Resolves to whether the game may be forgotten. Forgetting a seat loses its token, so that is asked about first. */
async function release({ id, token, view }) {
  if (!token || (view && !view.seat)) return true;
  const api = gameApi(id, token);
  const othersWait = view && !isOver(view) && (view.status === "waiting" || !isAlone(view));
  const choices = othersWait ? ["Give up my seat"] : ["Remove", view && isAlone(view) && "Also delete it from the server"];
  const cost = view && isOver(view) ? "It leaves this list for good." : "You will not be able to take your seat again.";
  const choice = await askToChoose("Remove this game?", cost, choices.filter(Boolean));
  if (othersWait && choice === 0) await api.vacate(view.seat, view.status === "waiting" ? "open" : "cpu");
  if (choice === 1) await api.delete();
  return choice !== undefined;
}

async function load(game) {
  try {
    game.view = await viewAsAllowed(game.id, game.token);
    if (isOver(game.view) !== Boolean(game.over)) noteGame(game.id, { over: isOver(game.view) });
    game.over = isOver(game.view);
  } catch (problem) {
    game.problem = problem;
  }
}

function rank({ seat, over, view, problem }) {
  if (problem?.code === "not_found") return 3;
  return over ? 2 : (view ?? { seat }).seat ? 0 : 1;
}

export function ownGames(known) {
  let games = savedGames();
  let limit = SHOWN_AT_FIRST;
  const list = html("ul.games", {}, html("li.muted.placeholder", {}, "Loading…"));
  const more = button(".plain", "", () => showMore(), { hidden: true });
  const panel = html(
    "section.panel.wide.list",
    { "aria-label": "Your games", hidden: !games.length },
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

  /** Only the games on show are fetched. One that turns out to be over moves down, and makes room for another. */
  async function draw() {
    const shown = games.toSorted((one, other) => rank(one) - rank(other)).slice(0, limit);
    const unknown = shown.filter((game) => !game.view && !game.problem);
    if (unknown.length) return Promise.all(unknown.map(load)).then(draw);
    panel.hidden = !games.length;
    more.hidden = games.length <= SHOWN_AT_FIRST;
    fill(more, games.length > limit ? `${games.length - limit} more` : "Fewer");
    return fill(list, shown.map(row));
  }

  draw();
  return panel;
}
