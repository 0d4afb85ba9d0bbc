"""Ships and fleets on Discord."""
