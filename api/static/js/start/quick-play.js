// Quick play: asks for a table of strangers, and shows the wait.

import { createTicket, randomText, ticketApi } from "../api/games.js";
import { persist } from "../api/http.js";
import { go, link } from "../routes.js";
import { button, fill, html } from "../ui/dom.js";
import { gameLength } from "../ui/endings.js";
import { catalog, rulesName, withDefaults } from "../ui/house-rules.js";
import { notify, notifyOfRetry } from "../ui/notices.js";
import { duration, stopwatch } from "../ui/times.js";
import { LEVELS, capitalised, count } from "../ui/words.js";
import { hero } from "./hero.js";
import { withServiceKey } from "./service-key.js";
import { forgetTicket, saveTicket, savedTicket, settleTicket } from "./tickets.js";

export const CPUS_AFTER_SECONDS = 15;
/** A table of strangers always has a clock. This is its length, unless the player has chosen one. */
const TURN_SECONDS = 30;

export async function startQuickPlay({ turn_seconds = TURN_SECONDS, ...choices }, signal) {
  const request = { ...choices, turn_seconds, bots_after: CPUS_AFTER_SECONDS };
  const idempotencyKey = randomText();
  const { id, token } = await withServiceKey((key) =>
    persist(() => createTicket(request, key, idempotencyKey), signal, notifyOfRetry),
  );
  saveTicket({ id, token, request, askedAt: Date.now() });
  go(link(["quick", id]));
}

function waitSoFar({ request, askedAt }, signal) {
  const [waited, cpus] = [html("p.waited", { role: "timer", "aria-label": "Time waited" }), html("p.muted")];
  function tick() {
    const seconds = Math.max(0, Math.floor((Date.now() - askedAt) / 1000));
    const left = request.bots_after - seconds;
    fill(waited, stopwatch(seconds));
    // CPUs come only once everyone at the table has waited their own time, which may be later than this player's.
    fill(
      cpus,
      `${LEVELS[request.level]} CPUs fill any empty seats ${left > 0 ? `in about ${count(left, "second")}` : "shortly"}.`,
    );
  }
  const timer = setInterval(tick, 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
  return [waited, cpus];
}

/** Resolves to false if it is too late, because a table has been found. */
async function cancel(ticket) {
  try {
    await ticketApi(ticket).cancel();
    forgetTicket(ticket);
    return true;
  } catch (problem) {
    if (problem.code !== "game_started") throw problem;
    return false;
  }
}

export async function quickPlayScreen(root, { id, signal }) {
  const show = (...content) => fill(root, hero(), html("section.page.narrow.panel.centred", {}, content));
  const showEnd = (text) =>
    show(
      html("h2", {}, "The search has ended"),
      html("p.muted", {}, text),
      html("a.button.primary", { href: "#/" }, "Back to the start"),
    );
  const ticket = savedTicket(id);
  if (!ticket) return showEnd("If it found a table, that is under “Your games”.");

  // Leaving the screen in any way ends the search. If a table was found first, the banner leads to it.
  signal.addEventListener("abort", () => savedTicket(id) && cancel(ticket));
  async function onCancel() {
    if (await cancel(ticket)) location.replace("#/");
    else notify("Too late to cancel: your table has been found.");
  }

  const known = await persist(catalog, signal, notifyOfRetry);
  const rules = withDefaults(ticket.request.rules, known);
  const { name, turn_seconds } = ticket.request;
  const terms = [
    html("div", {}, rulesName(rules, known)),
    html("div", {}, `${capitalised(gameLength(rules))} · ${duration(turn_seconds)} a move`),
    name && html("div", {}, "You play as ", html("bdi", {}, name)),
  ];
  show(html("h2", {}, "Looking for players"), html("div", {}, terms), waitSoFar(ticket, signal), button("", "Cancel", onCancel));

  let answer;
  do answer = await persist(ticketApi(ticket).waitForTable, signal, notifyOfRetry).catch(expiredIfMissing);
  while (answer.status === "waiting");
  settleTicket(ticket, answer);
  if (answer.status === "matched") return location.replace(link(["game", answer.game_id], { seat: answer.seat }));
  return showEnd(
    answer.status === "cancelled" ? "It was cancelled." : "This page was out of touch with the server for too long.",
  );
}

const expiredIfMissing = (problem) => (problem.code === "not_found" ? { status: "expired" } : Promise.reject(problem));
