"""Players' accounts, sign-in and API tokens."""
