// A classic script in old syntax, so that a browser too old for the modules still runs it.
{
  let isNewEnough = false;
  try {
    isNewEnough =
      "timeout" in AbortSignal &&
      "toSorted" in Array.prototype &&
      "registerProperty" in CSS &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("container-type: size") &&
      CSS.supports("color: color-mix(in srgb, red, red)");
  } catch (_missing) {
    // The browser is too old even to be asked.
  }
  const notice = document.getElementById("old-browser");
  if (notice) notice.hidden = isNewEnough;
}
