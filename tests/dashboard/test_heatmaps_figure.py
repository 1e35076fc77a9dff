import base64
import io

import numpy as np
import pytest
from PIL import Image

from mathgraph.core.analysis import Analysis
from mathgraph.core.curriculum import Curriculum, Exercise, with_distinct_ids
from mathgraph.core.heatmaps import heatmaps
from mathgraph.core.vocabulary import default_vocabulary
from mathgraph.dashboard.figures.heatmaps import LEVELS, heatmaps_figure

TEXTS = ["Find the radius.", "Compare the radius with the median.", "What is the median?"]


def drawn(sections, repeats=1):
    exercises = [Exercise(text, section=name) for name in sections for text in TEXTS * repeats]
    analysis = Analysis(
        with_distinct_ids(Curriculum("Book", tuple(exercises))), default_vocabulary()
    )
    maps = heatmaps(analysis)
    return maps, heatmaps_figure(analysis, maps)


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(picture.image.partition(",")[2]))))


def test_pixels_and_hover_levels_give_the_values_back():
    maps, figure = drawn(["A", "B"])
    for picture, values in zip(figure.pictures, maps.values.values(), strict=True):
        assert pixels(picture).tobytes() == base64.b64decode(picture.levels)
        top = float(picture.top)
        shown = (pixels(picture) / LEVELS) ** (1 / picture.power) * top
        assert shown == pytest.approx(np.minimum(values, top), abs=0.02 * top)


def test_a_section_is_as_wide_as_its_share_of_the_book():
    maps, figure = drawn(["A", "B", "B", "B"], repeats=20)
    assert maps.by_section and figure.columns.boundaries == [0.25]
    first_row = pixels(figure.pictures[1])[0]
    assert (first_row == first_row[0]).mean() == 0.25


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["1.2 Add Whole Numbers", "Chapter 1 Practice Test"], ["1.2", "Test"]),
        (["1-2 Rates", "Lesson 4-1: Ratios"], ["1-2", "4-1"]),
        (["Grade 7 Unit 2", "Unit 2, Lesson 3: Area"], ["2", "3"]),
        (["Area", "Probability"], ["Area", "Probab…"]),
    ],
)
def test_a_label_is_the_part_of_a_name_that_tells_it_apart(names, labels):
    assert list(drawn(names)[1].columns.labels.values()) == labels
