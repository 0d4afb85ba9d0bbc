"""Ships and fleets."""
