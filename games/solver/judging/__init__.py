"""Luck and play in a game, told apart by what its player could see."""
