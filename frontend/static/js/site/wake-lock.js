/** Keeps the screen on while a player waits or thinks. Browsers allow it only over HTTPS. */

const reasons = new Set();
/** @type {WakeLockSentinel | undefined} */
let lock;
/** Requests go one at a time, so that a late one cannot undo a release. */
let turn = Promise.resolve();

/** The screen stays on while any reason holds. @param {string} reason @param {boolean} holds */
export function keepAwake(reason, holds) {
  if (holds === reasons.has(reason)) return;
  if (holds) reasons.add(reason);
  else reasons.delete(reason);
  settle();
}

function settle() {
  turn = turn.then(requestOrRelease).catch(() => {});
}

async function requestOrRelease() {
  if (reasons.size === 0) {
    await lock?.release();
    lock = undefined;
  } else if (!document.hidden && (!lock || lock.released)) {
    lock = await navigator.wakeLock?.request("screen");
  }
}

// A hidden page loses its lock, and some browsers grant one only after a touch.
for (const event of ["visibilitychange", "pointerup"]) document.addEventListener(event, settle);
