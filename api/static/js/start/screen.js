// The first screen: three ways to start a game, and the games that already exist.

import { createGame } from "../api/games.js";
import { importButton } from "../replay/files.js";
import { go, link } from "../routes.js";
import { recall, remember, saveSeat } from "../storage.js";
import { button, checkbox, field, fill, form, html, segments, select } from "../ui/dom.js";
import { showHowToPlay } from "../ui/how-to-play.js";
import { LEVELS, SEATS } from "../ui/words.js";
import { hero } from "./hero.js";
import { ownGames, publicTables } from "./lists.js";
import { chosenName, nameField } from "./name.js";
import { Options } from "./options.js";
import { withServiceKey } from "./service-key.js";

const LEVEL_NOTES = {
  casual: "A sensible beginner. Good for learning.",
  regular: "A club player who counts the cards.",
  sharp: "A neural network that searches ahead.",
};
const OTHER_SEATS = { N: "Partner", W: "On your left", E: "On your right" };

const level = () => recall("level", "regular");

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
    html("p", {}, "You and a CPU partner against two CPUs."),
    segments("How well the CPUs play", "level", LEVELS, level(), choose),
    note,
    html("button.primary.large", {}, "Play now"),
    button("", "Watch four CPUs", () => start(fourCpus())),
  );
}

function withFriends(start) {
  const occupants = { open: "A friend", ...Object.fromEntries(Object.entries(LEVELS).map(([code, name]) => [code, `${name} CPU`])) };
  const create = (data) => {
    const others = Object.keys(OTHER_SEATS).map((seat) => [seat, data.get(seat)]);
    return start({ seats: { S: "human", ...Object.fromEntries(others) }, names: { S: chosenName() }, public: data.has("public") });
  };
  const seatField = ([seat, label]) => field(label, select(seat, occupants, seat === "N" ? "open" : "regular"));
  return form(
    ".panel.stack.mode",
    create,
    html("h2", {}, "With friends"),
    html("p", {}, "Each friend gets a link. Nobody signs up."),
    html("div.fields", {}, nameField(), Object.entries(OTHER_SEATS).map(seatField)),
    checkbox("List it as a public table", "public", false),
    html("button", {}, "Create a table"),
  );
}

function listPanel(title, load) {
  const body = html("div", {}, html("p.muted", {}, "Loading…"));
  load().then(
    (list) => fill(body, list),
    (error) => fill(body, html("p.error", {}, error.message)),
  );
  return html("section.panel.stack", { "aria-label": title }, html("h2", {}, title), body);
}

export function startScreen(root) {
  const options = new Options();

  async function start(table) {
    try {
      const body = { ...options.read(), ...table };
      const { id, tokens, invites, view } = await withServiceKey((key) => createGame(body, key));
      if (view.seat) saveSeat({ id, seat: view.seat, token: tokens[view.seat], invites });
      // CPUs may have moved already, and `after` has the table show it from the deal.
      go(link(["game", id], { after: view.status === "waiting" ? undefined : 0 }));
    } catch (error) {
      if (!options.blame(error)) throw error;
    }
  }

  fill(
    root,
    hero(),
    html(
      "div.page.start",
      {},
      justMe(start),
      withFriends(start),
      options.element,
      listPanel("Your games", ownGames),
      listPanel("Public tables", publicTables),
      html(
        "footer",
        {},
        button(".plain", "How to play", showHowToPlay),
        importButton(".plain"),
        html("a.button.plain", { href: "/docs" }, "API"),
      ),
    ),
  );
}
