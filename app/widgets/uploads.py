"""An uploaded table, with pickers for its columns. It is kept for its visitor alone, until they remove it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from relata.app.widgets.jobs import answering
from relata.app.widgets.tables import html_table
from relata.app.widgets.text import caption, captions, showing_progress, tag
from relata.core.errors import UserError
from relata.core.io.layouts import AmbiguousTableError, Layout
from relata.core.io.tables import Table, preview, read_table

_HEADER = {"As it looks": None, "Yes": True, "No": False}
_AS_FOUND, _NO_COLUMN = "As it looks", "None"
_PICKER_WIDTH = 140


@dataclass
class _Upload:
    """Streamlit forgets a widget's value on another view, so all that the user has given is kept here."""

    name: str
    data: bytes
    number: int  # tells its pickers from an earlier file's
    header: str = _AS_FOUND
    columns: dict[str, int | str] = field(default_factory=dict)
    read: tuple[object, Table] | None = None  # the choices, and the table that they gave
    made: tuple[object, Any] | None = None

    def table(self, layout: Layout) -> Table:
        choices = (self.header, dict(self.columns))
        if not self.read or self.read[0] != choices:
            chosen = {role: column for role, column in self.columns.items() if column != _AS_FOUND}
            numbers = {role: None if column == _NO_COLUMN else column for role, column in chosen.items()}
            with st.spinner("Reading the file…"):
                self.read = choices, read_table(self.name, self.data, layout, _HEADER[self.header], numbers)
            self.made = None
        return self.read[1]


def _take(key: str) -> None:
    state = st.session_state
    if file := state[f"{key} file"]:
        state["uploads"] = state.get("uploads", 0) + 1
        state[f"{key} upload"] = _Upload(file.name, file.getvalue(), state["uploads"])
    else:
        state.pop(f"{key} upload", None)


def _pickers(upload: _Upload, layout: Layout) -> None:
    start = preview(upload.name, upload.data, layout)
    numbers = range(1, start.width + 1)
    rows = ((str(line), *(cell[:60] for cell in row)) for line, row in zip(start.lines, start.rows, strict=True))
    st.html(tag("div", html_table(["Row", *(f"Column {n}" for n in numbers)], rows), style="overflow-x: auto"))
    with st.container(horizontal=True):
        key = f"header {upload.number}"
        chosen = list(_HEADER).index(upload.header)
        upload.header = st.selectbox("It has a header", _HEADER, chosen, key=key, width=_PICKER_WIDTH)
        for role in layout.roles:
            options: list[int | str] = [_AS_FOUND, *numbers, *([] if role.required else [_NO_COLUMN])]
            upload.columns[role.name] = st.selectbox(
                role.title.capitalize(),
                options,
                options.index(upload.columns.get(role.name, _AS_FOUND)),
                lambda option: f"Column {option}" if isinstance(option, int) else option,
                key=f"column {upload.number} {role.name}",
                width=_PICKER_WIDTH,
            )


def uploaded_table[Made](
    label: str, key: str, layout: Layout, use: Callable[[Table], Made], depends_on: object = None
) -> Made | None:
    """What `use` makes of the table, once. None if there is no file, or if a line here says what is wrong with it."""
    about = "CSV or text with commas, tabs or semicolons, or .xlsx. A header is optional."
    file = st.file_uploader(label, key=f"{key} file", help=about, on_change=_take, args=(key,))
    upload: _Upload | None = st.session_state.get(f"{key} upload")
    if not upload:
        return None
    if not file:
        with st.container(horizontal=True, vertical_alignment="center"):
            caption("Using ", tag("strong", upload.name))
            st.button("Remove", key=f"remove {key}", on_click=st.session_state.pop, args=(f"{key} upload", None))
    with answering():
        with st.expander("Choose the columns", key=f"columns of {upload.number}"):
            _pickers(upload, layout)
        try:
            table = upload.table(layout)
        except AmbiguousTableError as error:
            raise UserError(f"{error} Or choose the columns above.") from None
        captions(table.notes)
        if not upload.made or upload.made[0] != depends_on:
            with showing_progress("Working on the file"):
                upload.made = depends_on, use(table)
        return upload.made[1]
    return None


def has_upload(key: str) -> bool:
    return f"{key} upload" in st.session_state
