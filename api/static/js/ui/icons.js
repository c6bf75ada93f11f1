import { svg } from "./dom.js";

const PATHS = {
  home: "M4 11 12 4l8 7M6 10v10h4.5v-6h3v6H18V10",
  menu: "M4 7h16M4 12h16M4 17h16",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  close: "M6 6l12 12M18 6 6 18",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8Z",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11H9",
  trick: "M10 4h10v14H10ZM7 7 3 8l3.5 13 7-1",
  sheet: "M5 3h14v18H5ZM9 8h6M9 12h6M9 16h3",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  backTwice: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  forwardTwice: "M12 6l6 6-6 6M5 6l6 6-6 6",
  first: "M6 6v12M18 6l-7 6 7 6Z",
  last: "M18 6v12M6 6l7 6-7 6Z",
  play: "M8 5v14l11-7Z",
  pause: "M8.5 5v14M15.5 5v14",
  person: "M12 4a4 4 0 1 0 .01 0M4.5 20.5c1-7 14-7 15 0",
  cpu: "M5 8h14v11H5ZM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}
