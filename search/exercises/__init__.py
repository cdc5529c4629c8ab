"""Practice: questions made from a trace, their marking, and problems invented from a seed."""
