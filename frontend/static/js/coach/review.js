/** The review page: runs the review, says what it found, and offers the ways on. */

import { numberedDeck, parseDealNumber } from "../rules/deals.js";
import { parseMove } from "../rules/moves.js";
import { parseRules, STANDARD } from "../rules/profiles.js";
import { api } from "../site/api.js";
import { el } from "../site/dom.js";
import { explain, PlayerError } from "../site/failures.js";
import { leaveFor, once } from "../site/once.js";
import { gettext, pgettext } from "../words/i18n.js";
import { nameMove, summarise } from "./findings.js";
import { noteReview, playAsGuest } from "./guest-game.js";
import { placeInQueue, runJob } from "./jobs.js";
import { ReviewViewer } from "./review-viewer.js";

/**
 * @typedef {import("./findings.js").Review} Review
 * @typedef {import("./review-viewer.js").Played & {id?: string, deal: string | null}} Reviewed
 */

/** @param {string} name */
const part = (name) =>
  /** @type {HTMLElement} */ (document.querySelector(`[data-review="${name}"]`));

/** @param {Reviewed | null} stored Null for a game that is given in the address. */
export function openReview(stored) {
  try {
    const game = stored ?? readAddress(location.hash.slice(1));
    if (!stored)
      part("title").textContent = gettext("Deal %(number)s", { number: String(game.deal) });
    runReview(game, new ReviewViewer(part, game));
  } catch (error) {
    part("game").hidden = part("trend").hidden = true;
    const reason = `${gettext("Its link is damaged.")} ${explain(error).text}`;
    report(gettext("This game cannot be shown"), reason);
  }
}

/** @param {string} fragment @returns {Reviewed} */
function readAddress(fragment) {
  const fields = new URLSearchParams(fragment);
  if (!fields.get("deal")) throw new PlayerError(gettext("The address names no deal."));
  const deal = parseDealNumber(fields.get("deal") ?? "");
  const moves = (fields.get("moves") ?? "").split(",").filter(Boolean).map(parseMove);
  return {
    deal,
    rules: parseRules(fields.get("rules") || STANDARD),
    deck: numberedDeck(deal),
    moves,
  };
}

/** @param {Reviewed} game @param {ReviewViewer} viewer */
async function runReview(game, viewer, longer = false) {
  const bar = el("progress", { max: 1, "aria-label": gettext("Progress of the review") });
  const searching = gettext("The solver is searching the game’s positions for wins.");
  report(gettext("Reviewing…"), searching, bar);
  /** @param {Review} review */
  const show = (review) => {
    noteReview(game);
    viewer.showFindings(review);
  };
  try {
    const done = await runJob("review", game.id ?? { ...game, deal: game.deal ?? "" }, {
      longer,
      onProgress(job) {
        const detail = placeInQueue(job) ?? searching;
        if (part("detail").textContent !== detail) part("detail").textContent = detail;
        if (!job.result) return;
        bar.value = job.result.progress;
        show(job.result);
      },
    });
    if (!done) return;
    show(done.result);
    conclude(game, viewer, done.result);
    if (done.can_try_longer) {
      part("extras").append(
        button(gettext("Search longer"), () => runReview(game, viewer, true)),
        el(
          "p",
          { class: "help" },
          gettext("The solver ran out of time. A longer search may settle more."),
        ),
      );
    }
  } catch (error) {
    const retry = button(gettext("Try again"), () => runReview(game, viewer, longer), "primary");
    const back = longer
      ? button(gettext("Back to the review"), () => runReview(game, viewer))
      : null;
    const headline = longer ? gettext("The search did not finish") : gettext("No review yet");
    report(headline, explain(error).text, retry, back);
  }
}

/** @param {Reviewed} game @param {ReviewViewer} viewer @param {Review} review */
function conclude(game, viewer, review) {
  const { headline, detail } = summarise(review);
  const { last_winnable: position, line, mistake } = review;
  if (position === null || line.length === 0) return report(headline, detail);
  const before = viewer.positionAt(position);
  /** @param {string} name @param {string} move */
  function choice(name, move) {
    const words = nameMove(before, move);
    const point = () =>
      viewer.pointOut(
        position ?? 0,
        move,
        gettext("%(label)s: %(value)s", { label: name, value: words }),
      );
    return el(
      "button",
      { class: "button review-move", onclick: point },
      el("b", null, name),
      words,
    );
  }
  const better = choice(mistake ? pgettext("move", "Better") : pgettext("move", "Next"), line[0]);
  report(
    headline,
    detail,
    mistake && choice(pgettext("move", "Played"), mistake.played),
    better,
    button(gettext("Carry on from here"), () => carryOn(game, position), "primary"),
    button(gettext("Watch the win"), () => viewer.playWin(position, line)),
    el(
      "p",
      { class: "help" },
      position
        ? gettext("Carrying on starts a new game after move %(move)s. It counts as aided.", {
            move: position,
          })
        : gettext("Carrying on starts a new game from the deal. It counts as aided."),
    ),
  );
  if (viewer.isAtEnd) better.click();
  // On a phone these buttons lie below the board that they change.
  for (const each of part("extras").querySelectorAll("button")) {
    each.addEventListener("click", () => part("board").scrollIntoView({ block: "nearest" }));
  }
}

/** @param {Reviewed} game @param {number} position */
async function carryOn({ id, deal, rules, moves }, position) {
  const aids = [/** @type {const} */ ("solver")];
  const game = deal === null ? null : { deal, rules, moves: moves.slice(0, position), aids };
  if (document.body.hasAttribute("data-signed-in")) {
    const [path, body] = id ? [`/games/${id}/carry-on`, { position }] : ["/games", game];
    await leaveFor((await api("POST", path, body)).url);
  } else if (game) await playAsGuest(game);
  else location.assign(`/accounts/login/?next=${encodeURIComponent(location.pathname)}`);
}

/** @param {string} headline @param {string} detail @param {...(HTMLElement | null)} extras */
function report(headline, detail, ...extras) {
  part("headline").textContent = headline;
  part("detail").textContent = detail;
  part("extras").replaceChildren(...extras.filter((extra) => extra !== null));
}

/** @param {string} label @param {() => unknown} run */
function button(label, run, kind = "") {
  return el("button", { class: `button ${kind}`, onclick: once(run) }, label);
}
