"""Rooms, in which a class follows a presenter and votes."""
