"""Loading networks and running them quickly."""
