"""Legend of the 7th Sea."""
