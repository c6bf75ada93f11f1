// The public tables: those where someone is waiting for players, and those in play.

import { publicGames } from "../api/games.js";
import { keepCurrent } from "../api/polling.js";
import { link } from "../routes.js";
import { button, fill, html, onlyWhenChanged } from "../ui/dom.js";
import { gameLength } from "../ui/endings.js";
import { rulesName } from "../ui/house-rules.js";
import { scoreLine } from "../ui/sides.js";
import { duration } from "../ui/times.js";
import { count, seatsForAnyone } from "../ui/words.js";
import { gameRow, playersAt } from "./game-row.js";

const PAGE = 6;

function describe(game, known) {
  const clock = game.turn_seconds && `${duration(game.turn_seconds)} a move`;
  const rules = [rulesName(game.rules, known), gameLength(game.rules), clock];
  const title = playersAt(game);
  if (game.status !== "waiting") {
    return { title, details: [[scoreLine(game)], rules], action: "Watch", href: link(["game", game.id]) };
  }
  const free = seatsForAnyone(game);
  return { title, details: [[`${count(free.length, "seat")} free`], rules], action: "Join", href: link(["join", game.id]) };
}

/** The newest `wanted` games. A page can have fewer games than were asked for, and still not be the last. */
async function newest(query, wanted) {
  const games = [];
  let cursor;
  do {
    const page = await publicGames({ ...query, limit: Math.min(wanted - games.length, 100), ...(cursor && { cursor }) });
    games.push(...page.games);
    cursor = page.next_cursor;
  } while (cursor && games.length < wanted);
  return { games, hasMore: Boolean(cursor) };
}

function pagedList(query, emptyText, known) {
  let wanted = PAGE;
  const redraw = onlyWhenChanged();
  const body = html("div", {}, html("p.muted", {}, "Loading…"));
  const more = button(".plain", "More tables", () => refresh((wanted += PAGE)), { hidden: true });

  async function refresh(size = wanted) {
    try {
      const { games, hasMore } = await newest(query, size);
      const rows = games.map((game) => describe(game, known));
      if (size !== wanted) return;
      more.hidden = !hasMore;
      const list = () => html("ul.games", {}, rows.map((row) => gameRow(row)));
      redraw(rows, () => fill(body, rows.length ? list() : html("p.muted", {}, emptyText)));
    } catch (error) {
      redraw(error.message, () => fill(body, html("p.error", {}, error.message)));
    }
  }

  return { refresh, elements: [body, more] };
}

export function publicTables(known, signal) {
  const waiting = pagedList({ status: "waiting", joinable: true }, "Nobody is waiting for players just now.", known);
  const playing = pagedList({ status: "active" }, "No public game is in play.", known);
  const watch = html(
    "details",
    { ontoggle: () => playing.refresh() },
    html("summary", {}, "Watch a game in play"),
    playing.elements,
  );
  keepCurrent(() => Promise.all([waiting.refresh(), watch.open && playing.refresh()]), signal);
  const heading = html("header", {}, html("h2", {}, "Public tables"));
  return html("section.panel.wide.list", { "aria-label": "Public tables" }, heading, waiting.elements, watch);
}
