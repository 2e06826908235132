"""Reports, what staff decide about them and about flags, and the record of that."""
