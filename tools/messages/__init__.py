"""Extracts and checks the translations in frontend/locale."""
