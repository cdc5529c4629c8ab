"""Refusals in the reader's language."""

from search.errors import BadInput
from search.options import OPTIONS
from webapp.languages import _, gettext


def explain(refusal: BadInput, with_option: bool = True) -> str:
    message = gettext(refusal.template) % refusal.details
    if refusal.line:
        message = _("Line %(line)s: %(message)s", line=refusal.line, message=message)
    if refusal.option and with_option:
        label = gettext(OPTIONS[refusal.option].label) if refusal.option in OPTIONS else refusal.option
        message = _("%(option)s: %(message)s", option=label, message=message)
    return message
