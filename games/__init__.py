"""The game and everything built on it, one package a feature."""
