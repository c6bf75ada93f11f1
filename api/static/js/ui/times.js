// Times and spans of time in words.

import { count } from "./words.js";

const MOMENT = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/** One of the API's times, in the reader's zone. */
export const moment = (time) => MOMENT.format(new Date(time));

/** "30 seconds" or "5 minutes". */
export function duration(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, length]) => seconds % length === 0);
  return count(seconds / size, unit);
}

/** "1:05". */
export const stopwatch = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** From the making of a view until one of its times, by the server's clock, since the device's may be wrong. */
export const msUntil = (time, view) => Date.parse(time) - Date.parse(view.server_time);
