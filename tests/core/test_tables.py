import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from mathgraph.core import workbook
from mathgraph.core.errors import InputError
from mathgraph.core.tables import Table, to_excel


def sheet_of(columns, rows):
    return load_workbook(io.BytesIO(to_excel(Table(columns, rows)))).active


def test_numbers_stay_numbers_and_text_stays_text():
    row = [np.int32(3), np.float32(0.5), True, np.nan, None, "=1+1", "1.10", "#N/A", "a\0<b>\ud800"]
    sheet = sheet_of("abcdefghi", iter([row]))
    expected = [3, 0.5, True, None, None, "=1+1", "1.10", "#N/A", "a <b> "]
    assert [cell.value for cell in sheet[2]] == expected
    assert {cell.data_type for cell in sheet[2][5:]} == {"s"}
    assert {cell.number_format for cell in sheet[2][5:8]} == {"@"}
    assert sheet.freeze_panes == "A2"


def test_only_a_column_of_text_is_formatted_as_text():
    columns = sheet_of(["section", "count"], [["1.10", 2]]).column_dimensions
    assert [columns[letter].number_format for letter in "AB"] == ["@", "General"]


@given(st.lists(st.text('a <>&"\r\n\t=½😀]', min_size=1) | st.integers(-9, 10**12), min_size=1))
def test_values_read_back(values):
    assert [row[0] for row in sheet_of(["x"], zip(values)).values] == ["x", *values]


def test_a_table_too_large_for_one_request_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_CELLS", 3)
    assert sheet_of(["x"], [[1], [2]]).max_row == 3
    with pytest.raises(InputError, match="3 cells"):
        sheet_of(["x"], [[1], [2], [3]])
