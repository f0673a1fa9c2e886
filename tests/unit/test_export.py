import numpy as np
import polars as pl
from relata.core.io.exports import to_csv, write_vectors

from tests.gensim_peer import loaded_by_gensim


def test_awkward_labels_stay_text_on_one_line(tmp_path):
    labels = pl.DataFrame({"label": ["=1+1", '"=2"', "a\tb\nc", "a b c", "null"]})
    write_vectors(tmp_path / "v.tsv", labels, np.eye(5))
    assert (tmp_path / "v.metadata.tsv").read_text().splitlines() == ["'=1+1", '\'"=2"', "a b c", "a b c", "null"]
    write_vectors(tmp_path / "v.txt", labels, np.eye(5))
    assert list(loaded_by_gensim(tmp_path / "v.txt"))[2:] == ["a_b_c", "a_b_c#2", "null"]
    assert to_csv(labels[:1].cast(pl.Categorical)).decode("utf-8-sig") == "label\n'=1+1\n"
