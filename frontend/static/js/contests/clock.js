/** Keeping time by the server rather than this device. */

const TICK_MS = 200;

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
