// Replays to and from files.

import { importReplay } from "../api/games.js";
import { go, link } from "../routes.js";
import { noteGame } from "../saved-games.js";
import { withServiceKey } from "../start/service-key.js";
import { button, html } from "../ui/dom.js";
import { showLasting } from "../ui/notices.js";
import { download } from "../ui/share.js";

/** The server checks the file. This turns its error into the end of a sentence that begins with the file's name. */
async function whatIsWrong(file, { code, message, body }) {
  if (code === "too_large") return "is too large to be a replay.";
  if (body.errors?.format || (code === "invalid_request" && !body.errors)) return "is JSON, but not a Spades replay.";
  if (code !== "malformed_json") return `could not be imported. ${message}`;
  const text = (await file.text()).trim();
  if (!text) return "is empty.";
  if (text.startsWith("Spades game")) return "is a replay saved as text, which is only for reading. Use “Save as JSON”.";
  if (!text.startsWith("{")) return "is not a Spades replay. Choose a file from “Save as JSON”.";
  return `is cut off or damaged, so save it again. ${message.replace("The body", "It")}`;
}

export function importButton(classes) {
  const picker = html("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: upload });
  async function upload() {
    const [file] = picker.files;
    picker.value = "";
    try {
      const { id } = await withServiceKey((key) => importReplay(file, key));
      noteGame(id, { imported: true });
      go(link(["replay", id]));
    } catch (error) {
      if (error.name !== "Problem") throw error;
      showLasting([html("bdi", {}, file.name), ` ${await whatIsWrong(file, error)}`]);
    }
  }
  return [button(classes, "Import a replay", () => picker.click()), picker];
}

export function exportButtons(api, replay) {
  const name = `spades-${replay.id}`;
  return [
    button("", "Save as JSON", () => download(`${name}.json`, JSON.stringify(replay, null, 2))),
    button("", "Save as text", async () => download(`${name}.txt`, await api.replayText())),
  ];
}
