/**
 * Safari, and with it every browser on an iPhone, erases what a site has stored after seven days
 * without a visit. It spares a site that is opened from the Home Screen.
 */
export const erasesAfterAWeek = () =>
  /AppleWebKit/.test(navigator.userAgent) &&
  !/Chrom(e|ium)|Android/.test(navigator.userAgent) &&
  !matchMedia("(display-mode: standalone)").matches;
