// Starts a new game from a position in a replay.

import { createGame, randomText } from "../api/games.js";
import { go, link } from "../routes.js";
import { saveSeat } from "../saved-games.js";
import { chosenName } from "../start/name.js";
import { withServiceKey } from "../start/service-key.js";
import { recall } from "../storage.js";
import { SEATS, seatsOfKind } from "../ui/words.js";

/** The person takes the seat of the game's one person, or else the seat on turn. CPUs keep their levels. */
export async function playOnFrom({ position, turn }, replay) {
  const people = seatsOfKind(replay, "human");
  const seat = people.length === 1 ? people[0] : turn;
  const level = SEATS.map((each) => replay.seats[each].level).find(Boolean) ?? recall("level", "regular");
  const seats = Object.fromEntries(SEATS.map((each) => [each, each === seat ? "human" : (replay.seats[each].level ?? level)]));
  const body = { position, seats, level, names: { [seat]: chosenName() } };
  const repeatKey = randomText();
  const { id, tokens } = await withServiceKey((key) => createGame(body, key, repeatKey));
  saveSeat({ id, seat, token: tokens[seat] });
  go(link(["game", id]));
}
