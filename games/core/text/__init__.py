"""Languages, and text that takes its reader's."""
