"""What /rule says of 7th Sea. Each entry is told from the data that play uses, so the two cannot disagree."""
