"""/log, /stats and the recap."""
