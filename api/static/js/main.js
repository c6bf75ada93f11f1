// Shows the screen that the address names. A screen stops its work when its `signal` aborts.

import { watchOtherTables } from "./banner.js";
import { replayScreen } from "./replay/screen.js";
import { currentRoute } from "./routes.js";
import { noteGame } from "./saved-games.js";
import { carryScreen } from "./start/carry.js";
import { joinScreen } from "./start/join.js";
import { quickPlayScreen } from "./start/quick-play.js";
import { startScreen } from "./start/screen.js";
import { tableScreen } from "./table/screen.js";
import { closeDialogs } from "./ui/dialog.js";
import { fill, html } from "./ui/dom.js";
import { ignoreDoubleTaps } from "./ui/double-tap.js";
import { clearNotices, notify } from "./ui/notices.js";

const SCREENS = new Map([
  ["game", tableScreen],
  ["join", joinScreen],
  ["quick", quickPlayScreen],
  ["replay", replayScreen],
  ["seat", carryScreen],
]);

const main = document.getElementById("screen");
let visit = new AbortController();

function failure(error) {
  const missing = error.code === "not_found";
  return html(
    "section.page.narrow.panel",
    {},
    html("h1", {}, missing ? "No such game" : "That did not work"),
    html(
      "p",
      { role: "alert" },
      missing ? "Check that the link is complete. If it is, the server has removed the game." : error.message,
    ),
    html("a.button.primary", { href: "#/" }, "Back to the start"),
  );
}

async function showScreen() {
  visit.abort();
  visit = new AbortController();
  closeDialogs();
  clearNotices();
  document.title = "Spades";

  const { path, query } = currentRoute();
  const [name, id, code] = path;
  const { signal } = visit;
  const screen = (id && SCREENS.get(name)) || startScreen;
  const root = html("div", {}, html("p.loading", {}, "Loading…"));
  fill(main, root).focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    await screen(root, { id, code, query, signal });
    if (screen === replayScreen) noteGame(id, { openedAt: Date.now() });
  } catch (error) {
    fill(root, failure(error));
  }
}

// An API error that no screen handles is shown as a notice. Its `detail` says what went wrong.
addEventListener("unhandledrejection", (event) => {
  const error = event.reason;
  if (error.name === "Problem") notify(error.message);
  if (error.name === "Problem" || error.name === "AbortError") event.preventDefault();
});
addEventListener("hashchange", showScreen);
ignoreDoubleTaps();
showScreen();
watchOtherTables();
