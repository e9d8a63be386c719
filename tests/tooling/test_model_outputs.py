"""An output is shared only when the model, the texts and the settings are all the same."""

import numpy as np

from checker import model_outputs


def test_only_an_identical_call_is_answered_from_the_folder(tmp_path, monkeypatch):
    monkeypatch.setenv(model_outputs.VARIABLE, str(tmp_path))
    calls = []

    def work(texts, prompt=""):
        calls.append(texts)
        return np.array([len(calls)], np.float32)

    page, notebook, other = (model_outputs.once(work, name) for name in ("a", "a", "b"))
    answers = [page(["ı"]), notebook(["ı"]), other(["ı"]), page(["i"]), page(["ı"], prompt="q: ")]
    assert np.concatenate(answers).tolist() == [1, 1, 2, 3, 4]
    assert answers[1].dtype == np.float32
