"""The site: settings, URLs, the ASGI application and the `rouge-noir` command."""
