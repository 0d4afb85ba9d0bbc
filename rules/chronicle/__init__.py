"""The journal read back as a story: what a reader may see, its chapters, its figures and its recap."""
