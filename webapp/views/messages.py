"""Refusals and progress in the reader's language."""

from search.errors import BadInput
from search.meter import Stage
from search.options import OPTIONS
from webapp.languages import _, gettext
from webapp.work.gauge import Gauge


def explain(refusal: BadInput, with_option: bool = True, pointing: bool = True) -> str:
    message = gettext(refusal.template) % refusal.details + refusal.pointing * pointing
    if refusal.line:
        message = _("Line %(line)s: %(message)s", line=refusal.line, message=message)
    if refusal.option and with_option:
        label = gettext(OPTIONS[refusal.option].label) if refusal.option in OPTIONS else refusal.option
        message = _("%(option)s: %(message)s", option=label, message=message)
    return message


def doing(gauge: Gauge) -> str:
    if gauge.stage == Stage.TABLES:
        return _("Building the pattern databases, once only…")
    if gauge.stage == Stage.PROVING:
        return _("Searching. No solution is shorter than %(bound)s.", bound=gauge.bound)
    return _("Working…")
