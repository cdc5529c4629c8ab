"""Code that needs a request and that several pages share."""
