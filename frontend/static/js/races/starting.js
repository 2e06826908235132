/** Starting a race with a computer. */

import { untilDealt } from "../contests/until-dealt.js";
import { api } from "../site/api.js";
import { leaveFor } from "../site/once.js";
import { remember } from "./choice.js";

/** @param {import("./types.js").Format} format @param {number} level */
export async function raceComputer(format, level) {
  remember({ format, level, promoted: false });
  const race = await untilDealt(() => api("POST", "/races/computer", { format, level }));
  await leaveFor(race.url);
}
