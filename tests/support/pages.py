"""Every page of the site, for the pseudo-language run. Add a line here with each new route.

The names in braces come from `populate` in tests/browser/test_pages_translated.py.
"""

FOR_VISITORS = [
    "/",
    "/play",
    "/deal",
    "/deal/1",
    "/guide",
    "/guide/lesson",
    "/offline",
    "/review",
    "/daily",
    "/daily/{sealed_day}",
    "/daily/{missed_day}",
    "/races",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/inactive/",
    "/accounts/confirm-email/x/",
    "/accounts/password/reset/",
    "/accounts/password/reset/done/",
    "/accounts/password/reset/key/1-x/",
]

FOR_PLAYERS = [
    "/",
    "/games",
    "/games/{open_game}",
    "/games/{won_game}",
    "/games/{won_game}/replay",
    "/games/{won_game}/review",
    "/games/{daily_game}/replay",
    "/watch/{watch_key}",
    "/players/{name}",
    "/players/{name}/games",
    "/daily",
    "/daily/{today}/play",
    "/daily/{today}/check",
    "/daily/{sealed_day}",
    "/daily/{sealed_day}/check?fingerprint=1",
    "/daily/{sealed_day}/solution",
    "/daily/calendar",
    "/leaderboards",
    "/leaderboards?period=all",
    "/leaderboards/ratings",
    "/races",
    "/races/{waiting_race}",
    "/races/{finished_race}",
    "/races/ghost/{won_game}",
    "/races/ghost/{won_game}/{ghost_game}",
    "/account",
    "/account/delete",
    "/accounts/email/",
    "/accounts/logout/",
    "/accounts/reauthenticate/",
    "/accounts/password/change/",
    "/accounts/password/set/",
]

NOT_PAGES = [
    "/language",
    "/manifest.webmanifest",
    "/service-worker.js",
    "/daily/{today}/start",
    "/daily/{today}/practice",
    "/account/data",
    "/account/tokens/1/revoke",
]
"""Files, and forms' targets."""
