"""Whether a ranked game was a person's own. Only an impossible pace acts without staff."""
