"""Renders Markdown as lines of text. Textual's widget is too slow: it makes a widget of every table cell."""

from functools import lru_cache
from typing import ClassVar

from rich import box, markdown
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text
from rich.theme import Theme
from textual.strip import Strip

from tui_salvage.ui.palette import ink_style

_INKS = {
    "h1": "accent bold",
    "h2": "accent bold",
    "h3": "bold",
    "h4": "bold",
    "block_quote": "muted",
    "code": "west bold",
    "hr": "line",
    "item.bullet": "accent",
    "item.number": "accent",
    "link": "underline",
    "link_url": "muted",
    "list": "",
    "table.border": "line",
    "table.header": "muted bold",
}


class _Heading(markdown.Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line = {"h1": "━", "h2": "─"}.get(self.tag, "") * (options.max_width - self.text.cell_len - 1)
        yield Text.assemble(self.text, " ", (line, "markdown.hr"))


class _Diagram(markdown.CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(self.text.plain.rstrip(), no_wrap=True, overflow="crop")


class _Table(markdown.TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            table.box, table.show_edge = box.SIMPLE_HEAD, False
            yield table


class _Markdown(markdown.Markdown):
    elements: ClassVar[dict[str, type[markdown.MarkdownElement]]] = {
        **markdown.Markdown.elements,
        "heading_open": _Heading,
        "fence": _Diagram,
        "code_block": _Diagram,
        "table_open": _Table,
    }


@lru_cache(maxsize=8)
def typeset(source: str, width: int, theme: str) -> list[Strip]:
    """Render Markdown to lines of this width. A link is plain text, with its address in brackets."""
    styles = {f"markdown.{part}": ink_style(theme, ink) for part, ink in _INKS.items()}
    console = Console(width=width, theme=Theme(styles), legacy_windows=False)
    return Strip.from_lines(console.render_lines(_Markdown(source, hyperlinks=False)))
