/** Following a socket that only tells, and keeping time by the server rather than this device. */

import { FINAL_CLOSES, Link } from "../sync/link.js";

/** A reconnection quicker than this is not worth a message. */
const GRACE_MS = 1500;
const TICK_MS = 200;
const OFFLINE = "The connection is lost, so this may be out of date. Trying again…";
const SIGNED_OUT = "You have been signed out. Reload the page to carry on.";

export class ServerClock {
  #ahead = 0;

  /** @param {number} now The server's Unix time, in milliseconds. */
  constructor(now) {
    this.set(now);
  }

  /** @param {number} now */
  set(now) {
    this.#ahead = now - Date.now();
  }

  /** Negative once it has passed. @param {string | number | null} moment */
  secondsUntil(moment) {
    return (new Date(moment ?? 0).getTime() - Date.now() - this.#ahead) / 1000;
  }
}

/** Runs `task` now and several times a second. Returns the way to stop. @param {() => void} task */
export function everyTick(task) {
  const timer = setInterval(task, TICK_MS);
  task();
  return () => clearInterval(timer);
}

/**
 * @param {string} path
 * @param {object} handlers
 * @param {(message: any) => void} handlers.onNews
 * @param {(trouble: string) => void} handlers.onTrouble An empty text means that all is well again.
 * @param {(reason: string) => void} [handlers.onGone] What was followed no longer exists.
 * @param {ServerClock} [handlers.clock]
 */
export function follow(path, { onNews, onTrouble, onGone = onTrouble, clock }) {
  let timer = 0;
  let refusal = "";
  const calm = () => {
    clearTimeout(timer);
    timer = 0;
  };
  const link = new Link(path, {
    onMessage(message) {
      if (message.now) return clock?.set(message.now);
      if (message.type === "refused") {
        refusal = message.message;
        return;
      }
      calm();
      onTrouble("");
      if (message.type !== "gone") return onNews(message);
      link.close();
      onGone(message.message);
    },
    onDown() {
      timer ||= setTimeout(() => onTrouble(OFFLINE), GRACE_MS);
    },
    onEnd(code) {
      calm();
      if (code === FINAL_CLOSES.notFound) onGone(refusal);
      else if (code === FINAL_CLOSES.signedOut) onTrouble(SIGNED_OUT);
      else onTrouble(refusal);
    },
  });
  return link;
}
