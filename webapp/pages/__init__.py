"""A folder for each page: its routes, and the view code that only it uses."""
