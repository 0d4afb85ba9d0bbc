"""The games. Pure: no Discord, no SQL, no clock and no global random."""
