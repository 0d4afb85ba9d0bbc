"""Legend of the 7th Sea on Discord."""
