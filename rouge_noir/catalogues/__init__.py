"""The translations in frontend/locale: extracting, checking and compiling them."""
