"""Downloads, the printable report and the embed."""
