// Replays to and from files.

import { importReplay } from "../api/games.js";
import { go, link } from "../routes.js";
import { withServiceKey } from "../start/service-key.js";
import { button, html } from "../ui/dom.js";
import { download } from "../ui/share.js";

export function importButton(classes) {
  const picker = html("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: upload });
  async function upload() {
    // The file goes as it is: the server checks it, and names what is wrong.
    const [file] = picker.files;
    picker.value = "";
    const { id } = await withServiceKey((key) => importReplay(file, key));
    go(link(["replay", id]));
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
