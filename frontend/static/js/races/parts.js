/** Small pieces that the pages of races share. */

/** @param {import("./types.js").Race} race @param {string | null} name */
export const seatOf = (race, name) => race.standings.find(({ player }) => player === name);

/** @param {HTMLFormElement} form One that includes races/_format.html. */
export const formatIn = (form) =>
  /** @type {import("./types.js").Format} */ (new FormData(form).get("format"));
