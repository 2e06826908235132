import { bringPuzzlesAlong } from "../puzzles/bring-along.js";
import { latestTry } from "../puzzles/latest-try.js";
import { BrowserReferee, ServerReferee } from "../puzzles/referees.js";
import { train } from "../puzzles/trainer.js";
import { find, pageData } from "../site/dom.js";

const root = find(".puzzle");
// The id is read from the address, since offline one copy of the page stands for them all.
let id = location.pathname.split("/")[2];
const latest = document.body.hasAttribute("data-offline") ? latestTry.read().value : null;
if (latest && (!id || id === latest.attempt.puzzle.id)) {
  // A try that has begun goes on, and counts. One that is over is not played afresh.
  id = latest.attempt.result ? "" : latest.attempt.puzzle.id;
  if (id) root.dataset.player = latest.player;
}
const { player } = root.dataset;
const referee = player ? new ServerReferee(player) : new BrowserReferee(pageData("shared"));
// Otherwise the server could choose a puzzle that has been tried here.
Promise.resolve(bringPuzzlesAlong()).then(() => train(referee, id));
