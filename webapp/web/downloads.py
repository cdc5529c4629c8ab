"""Files for the browser to save."""

import io

from flask import Response, send_file


def download(content: str | bytes, name: str, media_type: str) -> Response:
    """`name` is ours, never a user's text."""
    data = content.encode() if isinstance(content, str) else content
    response = send_file(io.BytesIO(data), media_type, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response
