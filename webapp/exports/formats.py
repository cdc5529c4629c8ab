"""The exports by the name that `format` uses."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from search.history.snapshot import Moment
from webapp.exports import dot, latex, report, table
from webapp.exports import size_limits as extent
from webapp.exports import svg_to_png as raster
from webapp.exports import tree_svg as pictures
from webapp.exports.tree_boxes import Box, outline
from webapp.views.view_state import Place


@dataclass(frozen=True)
class Format:
    title: str
    filename: str
    media_type: str
    limit: extent.Limit
    of_tree: Callable[[list[Box]], str] | None = None
    of_table: Callable[[table.Table], str] | None = None

    def write(
        self, moment: Moment, window: Place | None = None, png: Callable[[str], bytes] = raster.png
    ) -> str | bytes:
        """Raises TooLarge. Only a tree has a window."""
        if not (window and self.of_tree):
            self.limit.check(moment, has_window=self.of_tree is not None)
        if self.of_tree:
            text = self.of_tree(outline(moment, window))
            return png(str(text)) if self.media_type == "image/png" else text
        if self.of_table:
            return self.of_table(table.Table(moment))
        return report.standalone(
            moment, "/search?" + urlencode([*moment.setup.options, ("step", moment.step)])
        )


EXPORTS = {
    "svg": Format("SVG", "tree.svg", "image/svg+xml", extent.PICTURE, of_tree=pictures.svg),
    "png": Format("PNG", "tree.png", "image/png", extent.PICTURE, of_tree=pictures.svg),
    "dot": Format("DOT", "tree.dot", "text/vnd.graphviz", extent.DOT, of_tree=dot.dot),
    "forest": Format("LaTeX", "tree.tex", "text/x-tex", extent.PICTURE, of_tree=latex.forest),
    "csv": Format("CSV", "steps.csv", "text/csv", extent.SPREADSHEET, of_table=table.csv),
    "markdown": Format(
        "Markdown", "steps.md", "text/markdown", extent.PRINTED_TABLE, of_table=table.markdown
    ),
    "latex": Format("LaTeX", "steps.tex", "text/x-tex", extent.PRINTED_TABLE, of_table=latex.table),
    "html": Format("HTML", "report.html", "text/html", extent.REPORT),
}
