// Games that are already under way: this browser's own, and the public ones.

import { gameApi, publicGames } from "../api/games.js";
import { link } from "../routes.js";
import { markMissing, savedSeats } from "../storage.js";
import { html } from "../ui/dom.js";
import { count, outcome, playerName, scoreLine, seatsOfKind } from "../ui/words.js";

const MOST_LISTED = 6;
const STATUSES = { waiting: "Waiting for players", active: "In play", paused: "Paused", abandoned: "Abandoned" };

function company(game) {
  const others = seatsOfKind(game, "human").filter((seat) => seat !== game.seat);
  if (others.length) return others.map((seat) => playerName(game, seat)).join(", ");
  if (!game.seat) return "CPUs";
  return seatsOfKind(game, "open").length ? "With friends" : "Just Me";
}

function entry(title, detail, action, href) {
  const text = html("span", {}, html("bdi", {}, title), html("small", {}, detail));
  return html("li", {}, html("a", { href }, text, html("b", {}, action)));
}

function ownEntry(view) {
  const status = STATUSES[view.status] ?? outcome(view.winner, view.seat);
  const detail = view.status === "waiting" ? status : `${status} · ${scoreLine(view.scores, view.seat)}`;
  const over = view.status === "finished" || view.status === "abandoned";
  return entry(company(view), detail, over ? "Open" : "Resume", link(["game", view.id], { seat: view.seat }));
}

function publicEntry(game) {
  if (game.status !== "waiting") return entry(company(game), scoreLine(game.scores), "Watch", link(["game", game.id]));
  const detail = `${count(seatsOfKind(game, "open").length, "seat")} free · to ${game.rules.target_score}`;
  return entry(company(game), detail, "Join", link(["join", game.id]));
}

const listOr = (entries, emptyText) => (entries.length ? html("ul.games", {}, entries) : html("p.muted", {}, emptyText));

async function ownView({ id, token }) {
  try {
    return await gameApi(id, token).view();
  } catch (error) {
    if (error.code !== "not_found") throw error;
    markMissing(id);
    return null;
  }
}

export async function ownGames() {
  const seats = savedSeats().filter(({ missing }) => !missing);
  const views = await Promise.all(seats.slice(0, MOST_LISTED).map(ownView));
  return listOr(views.filter(Boolean).map(ownEntry), "Games that you play in this browser wait for you here.");
}

export async function publicTables() {
  const pages = await Promise.all(["waiting", "active"].map(publicGames));
  const games = pages.flatMap((page) => page.games.slice(0, MOST_LISTED));
  return listOr(games.map(publicEntry), "None is open just now.");
}
