"""What pages and API routes share: addresses, limits, schemas and downloads."""
