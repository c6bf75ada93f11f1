// The first screen: the games that this browser has, the ways to start another, and the public tables.

import { createGame, randomText } from "../api/games.js";
import { persist } from "../api/http.js";
import { importButton } from "../replay/files.js";
import { go, link } from "../routes.js";
import { saveSeat } from "../saved-games.js";
import { recall, remember } from "../storage.js";
import { button, field, fill, form, html, segments, select } from "../ui/dom.js";
import { catalog } from "../ui/house-rules.js";
import { showHowToPlay } from "../ui/how-to-play.js";
import { notifyOfRetry } from "../ui/notices.js";
import { SLOWEST_MOVE_SECONDS } from "../ui/pace.js";
import { LEVELS, SEATS } from "../ui/words.js";
import { hero } from "./hero.js";
import { chosenName, nameField } from "./name.js";
import { ownGames } from "./own-games.js";
import { publicTables } from "./public-tables.js";
import { CPUS_AFTER_SECONDS, startQuickPlay } from "./quick-play.js";
import { RulesForm } from "./rules-form.js";
import { withServiceKey } from "./service-key.js";

const LEVEL_NOTES = {
  casual: "A sensible beginner. Good for learning.",
  regular: "A club player who counts the cards.",
  sharp: "A neural network that searches ahead.",
};
const OTHER_SEATS = { N: "Partner", W: "On your left", E: "On your right" };
const OCCUPANTS = {
  friend: "A friend",
  anyone: "Anyone",
  ...Object.fromEntries(Object.entries(LEVELS).map(([code, name]) => [code, `${name} CPU`])),
};
const PATIENCE_SECONDS = 60;

const level = () => recall("level", "regular");

/** Words that depend on the chosen rules. The style sheet shows one or the other. */
const withPartnersOrNot = (partners, alone) => [html("span.with-partners", {}, partners), html("span.in-cutthroat", {}, alone)];

function justMe(start) {
  const note = html("p.muted", {}, LEVEL_NOTES[level()]);
  const choose = (chosen) => {
    remember("level", chosen);
    fill(note, LEVEL_NOTES[chosen]);
  };
  const fourCpus = () => ({ seats: Object.fromEntries(SEATS.map((seat) => [seat, level()])) });
  return form(
    ".panel.stack.mode",
    () => start({ level: level(), names: { S: chosenName() } }),
    html("h2", {}, "Just Me"),
    html("p", {}, withPartnersOrNot("You and a CPU against two more.", "You against three CPUs.")),
    segments("How well the CPUs play", "level", LEVELS, level(), choose),
    note,
    html("button.primary.large", {}, "Play now"),
    button("", "Watch four CPUs", () => start(fourCpus())),
  );
}

function friendsTable(data) {
  const others = Object.keys(OTHER_SEATS);
  const seatsFor = (occupant) => others.filter((seat) => data.get(seat) === occupant);
  const kinds = others.map((seat) => [seat, data.get(seat) in LEVELS ? data.get(seat) : "open"]);
  return {
    seats: { S: "human", ...Object.fromEntries(kinds) },
    names: { S: chosenName() },
    host: "S",
    reserved: seatsFor("friend"),
    public: seatsFor("anyone").length > 0,
  };
}

function withFriends(start) {
  const seatField = ([seat, label]) =>
    seat === "N"
      ? field(withPartnersOrNot(label, "Across from you"), select(seat, OCCUPANTS, "friend"))
      : field(label, select(seat, OCCUPANTS, "regular"));
  return form(
    ".panel.stack.mode",
    (data) => start(friendsTable(data)),
    html("h2", {}, "With friends"),
    html("p", {}, "Each friend gets a link. Nobody signs up."),
    html("div.fields", {}, nameField(), Object.entries(OTHER_SEATS).map(seatField)),
    html("p.muted", {}, "A seat for “Anyone” lists the table in public."),
    html("button", {}, "Create a table"),
  );
}

function withStrangers(start) {
  return form(
    ".panel.wide.mode.quick",
    start,
    html(
      "div",
      {},
      html("h2", {}, "With strangers"),
      html(
        "p.muted",
        {},
        `Meet others who chose the same rules. After ${CPUS_AFTER_SECONDS} seconds, CPUs fill any empty seats.`,
      ),
    ),
    html("button", {}, "Quick play"),
  );
}

async function startGame(body, signal) {
  if (body.host && !body.turn_seconds) body.patience_seconds = PATIENCE_SECONDS;
  if (body.turn_seconds || body.patience_seconds) body.animation_seconds = SLOWEST_MOVE_SECONDS;
  const idempotencyKey = randomText();
  const create = (key) => persist(() => createGame(body, key, idempotencyKey), signal, notifyOfRetry);
  const { id, tokens, invites, view } = await withServiceKey(create);
  if (view.seat) saveSeat({ id, seat: view.seat, token: tokens[view.seat], invites });
  // CPUs may have moved already. With `after`, the table shows the game from its deal.
  go(link(["game", id], { after: view.status === "waiting" ? undefined : 0 }));
}

export async function startScreen(root, { signal }) {
  const known = await persist(catalog, signal, notifyOfRetry);
  const rulesForm = new RulesForm(known, ({ partners }) => root.classList.toggle("cutthroat", !partners));

  /** Calls `send(rules)`, unless a rule is mistyped. If the server refuses a rule, that is shown beside its field. */
  async function withRules(send) {
    if (rulesForm.pointOutMistake()) return;
    try {
      await send(rulesForm.rules);
    } catch (error) {
      if (!rulesForm.blame(error)) throw error;
    }
  }
  const start = (table) => withRules((rules) => startGame({ rules, ...rulesForm.tableOptions, ...table }, signal));
  const findTable = () =>
    withRules((rules) =>
      startQuickPlay({ rules, name: chosenName(), level: level(), turn_seconds: rulesForm.tableOptions.turn_seconds }, signal),
    );

  fill(
    root,
    hero(button("", "How to play", () => showHowToPlay(rulesForm.rules))),
    html(
      "div.page.start",
      {},
      ownGames(known, signal),
      html("section.panel.wide.choice", { "aria-label": "Rules for a new game" }, rulesForm.element),
      justMe(start),
      withFriends(start),
      withStrangers(findTable),
      publicTables(known, signal),
      html("footer.wide", {}, importButton(".plain"), html("a.button.plain", { href: "/docs" }, "API")),
    ),
  );
}
