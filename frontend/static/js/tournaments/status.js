/** @param {import("./types.js").Tournament} tournament */
export const isUnderWay = ({ status }) => status === "countdown" || status === "running";

/** @param {import("./types.js").Result | null | undefined} result */
export const hasFinished = (result) =>
  Boolean(result && ["won", "resigned", "closed"].includes(result.status));
