"""Clubs: their members, their own tables for the daily, and their seasons."""
