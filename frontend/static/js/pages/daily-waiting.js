import { api } from "../site/api.js";

const RETRY_MS = 1500;

function look() {
  api("GET", "/daily").then(
    () => location.reload(),
    () => setTimeout(look, RETRY_MS),
  );
}

look();
