import { followConnection } from "../offline/connection.js";

// The service worker shows this page at the address that was asked for.
followConnection(() =>
  location.pathname === "/offline" ? location.replace("/") : location.reload(),
);
