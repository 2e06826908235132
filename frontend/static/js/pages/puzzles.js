import { BrowserReferee } from "../puzzles/browser-referee.js";
import { ServerReferee } from "../puzzles/server-referee.js";
import { Trainer } from "../puzzles/trainer.js";
import { pageData } from "../site/dom.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".puzzle"));
const { player } = root.dataset;
const referee = player ? new ServerReferee(player) : new BrowserReferee(pageData("shared"));
// From the address, since offline one copy of the page stands for them all.
new Trainer(root, referee).open(location.pathname.split("/")[2]);
