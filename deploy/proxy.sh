#!/bin/sh
# Starts Caddy. It would take a slash at the end of the site's address to mean the front page alone.
while [ "${ROUGE_NOIR_URL%/}" != "$ROUGE_NOIR_URL" ]; do
	export ROUGE_NOIR_URL="${ROUGE_NOIR_URL%/}"
done
exec caddy run --config "$(dirname "$0")/Caddyfile" --adapter caddyfile
