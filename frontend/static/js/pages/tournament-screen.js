import { byId, tell } from "../contests/parts.js";
import { pageData } from "../site/dom.js";
import { BigScreen } from "../tournaments/big-screen.js";
import { Live } from "../tournaments/live.js";

const live = new Live(pageData("tournament-data"));
const screen = new BigScreen(live);
screen.update();
live.follow(
  () => screen.update(),
  (text) => tell(byId("offline"), text),
);

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
