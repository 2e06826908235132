"""Chores in the web processes, and jobs in the workers."""
