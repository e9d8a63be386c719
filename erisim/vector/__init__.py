"""Vektörle arama: benzerlikten kovalara ve sorgu planına."""
