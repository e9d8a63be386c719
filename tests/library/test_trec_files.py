"""Reading and writing TREC judgements and runs."""

import gzip

import pytest

from erisim import (
    KeywordIndex,
    evaluate,
    evaluate_per_query,
    read_qrels,
    read_run,
    write_qrels,
    write_run,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "trec.txt"


@pytest.fixture
def pytrec_eval():
    return pytest.importorskip("pytrec_eval")  # It has no wheel for Linux on Arm.


def test_written_judgements_are_read_by_pytrec_eval_and_by_us(path, pytrec_eval):
    qrels = {"s1": {"007": 2, "ışık": 0}, "s2": {"a": -1}}
    write_qrels(qrels, path)
    assert pytrec_eval.parse_qrel(path.read_text("utf-8").splitlines()) == qrels
    assert read_qrels(path) == qrels


def test_written_scores_keep_every_digit(path, pytrec_eval):
    run = {"s1": {"a": 1 / 3, "b": 1 / 3, "ışık": -1e-300}}
    write_run(run, path)
    assert pytrec_eval.parse_run(path.read_text("utf-8").splitlines()) == run
    assert read_run(path) == run


@pytest.mark.parametrize("as_ids", [False, True])
def test_a_written_ranking_with_ties_is_judged_in_the_order_returned(path, as_ids, pytrec_eval):
    results = KeywordIndex([{"id": name, "ad": "kedi"} for name in "bca"], ["ad"]).search("kedi")
    qrels = {name: {name: 1} for name in "bca"}
    write_run(dict.fromkeys(qrels, results.ids if as_ids else results), path)
    run = read_run(path)
    peer = pytrec_eval.RelevanceEvaluator(qrels, {"recip_rank"}).evaluate(run)
    expected = {"b": 1, "c": 1 / 2, "a": 1 / 3}
    assert evaluate_per_query(qrels, run, ["RR"])["RR"] == expected
    assert {query: values["recip_rank"] for query, values in peer.items()} == expected


def test_comments_blank_lines_and_extra_columns_are_accepted(path):
    path.write_bytes("\ufeff# not\r\n\r\ns1\tQ0  a 9 2.5 ad fazla\r\ns1 Q0 b 1 1e-1 ad".encode())
    assert read_run(path) == {"s1": {"a": 2.5, "b": 0.1}}


@pytest.mark.parametrize(
    ("read", "line", "cause"),
    [
        (read_qrels, "s1 0 b", "sorgu 0 kimlik derece"),
        (read_qrels, "s1 Q0 b 1 2.5 ad", "sorgu 0 kimlik derece"),
        (read_qrels, "s1 0 b 1.5", "'1.5'.*derece"),
        (read_qrels, "s1 0 a 0", "'a'.*ikinci kez"),
        (read_qrels, "s1 0 ışık 1", "encoding="),
        (read_run, "s1 0 b 1", "sorgu Q0 kimlik"),
        (read_run, "s1 Q0 b 2 1,5 ad", "'1,5'.*puan"),
        (read_run, "s1 Q0 b 2 nan ad", "'nan'.*puan"),
        (read_run, "s1 Q0 a 2 1.5 ad", "'a'.*ikinci kez"),
        (read_run, "s1 Q0 su raporu 2 1.5 ad", "kimlikte boşluk"),
        (read_run, "s1 Q0 rapor 2024 2 1.5 ad", "kimlikte boşluk"),
        (read_run, "su kesintisi Q0 b 2 1.5 ad", "kimlikte boşluk"),
        (read_qrels, "s1 0 su raporu 1", "sorgu 0 kimlik derece"),
    ],
)
def test_a_malformed_line_is_named_by_number(path, read, line, cause):
    first = "s1 0 a 1" if read is read_qrels else "s1 Q0 a 1 2.5 ad"
    path.write_text(f"{first}\n\n# not\n{line}\n", "windows-1254")
    with pytest.raises(ValueError, match=rf"trec\.txt, 4\. satır.*{cause}"):
        read(path)


@pytest.mark.parametrize("read", [read_qrels, read_run])
@pytest.mark.parametrize("text", ["", "\ufeff", "\n# not\n"])
def test_a_file_with_no_lines_is_refused(path, read, text):
    path.write_text(text, "utf-8")
    with pytest.raises(ValueError, match=r"trec\.txt: dosya boş"):
        read(path)


def test_the_byte_order_mark_of_a_second_joined_file_is_named(path):
    path.write_text("\ufeffs1 0 a 1\n\ufeffs2 0 a 1\n", "utf-8")
    with pytest.raises(ValueError, match=r"2\. satır.*BOM"):
        read_qrels(path)


def test_judgements_and_a_run_with_no_query_in_common_are_refused():
    with pytest.raises(ValueError, match=r"'1'.*'s1'|'s1'.*'1'"):
        evaluate_per_query({"1": {"a": 1}}, {"s1": ["a"]}, ["RR"])


@pytest.mark.parametrize(("write", "read"), [(write_qrels, read_qrels), (write_run, read_run)])
def test_quoting_carries_any_id_there_and_back(path, write, read):
    table = {"su kesintisi": {"rapor 2024.pdf": 2, "%20": 1}, "#1\n\u00a0": {"a\tb": 1}}
    write(table, path, quote=True)
    assert read(path, quote=True) == table
    assert len(read(path)) == 2


@pytest.mark.parametrize("write", [write_qrels, write_run])
@pytest.mark.parametrize(
    ("table", "cause"),
    [({"s1": {"a b": 1}}, "'a b'"), ({"s1": {"": 1}}, "boş"), ({"#1": {"a": 1}}, "'#1'")],
)
def test_an_id_that_could_not_be_read_back_is_refused_before_writing(path, write, table, cause):
    with pytest.raises(ValueError, match=cause):
        write({"s0": {"a": 1}, **table}, path)
    assert not path.exists()


@pytest.mark.parametrize(
    "text",
    [
        "query-id\tcorpus-id\tscore\ns1\ta\t2\ns1\tb\t0\n",
        "query-id\tcorpus-id\tscore\r\ns1\ta\t2.0\r\ns1\tb\t0.0\r\n",
        "s1 0 a 2.0\ns1 0 b 0.00\n",
    ],
)
def test_judgements_as_beir_and_pandas_write_them(path, text):
    path.write_bytes(text.encode())
    assert repr(read_qrels(path)) == repr({"s1": {"a": 2, "b": 0}})


def test_a_grade_from_json_may_have_a_point():
    assert evaluate({"s": {"a": 1.0, "b": 0.0}}, {"s": ["b", "a"]}, ["RR"]) == {"RR": 0.5}


@pytest.mark.parametrize("scores", [(12.5, 7.25, 7.25), (90, 40, 10), (-1.5, -2.5, -3.5)])
@pytest.mark.parametrize("first", [0, 1])
def test_a_run_with_rank_and_score_swapped_is_not_read_in_reverse(path, scores, first):
    path.write_text("".join(f"s Q0 d{n} {score} {n} ad\n" for n, score in enumerate(scores, first)))
    with pytest.raises(ValueError, match="yer değiştirmiş"):
        read_run(path)


@pytest.mark.parametrize("ranks", [(1, 2, 3), (0, 0, 0), "---"])
def test_scores_that_merely_count_down_are_read(path, ranks):
    path.write_text("".join(f"s Q0 d{n} {rank} {3 - n} ad\n" for n, rank in enumerate(ranks)))
    assert read_run(path) == {"s": {"d0": 3, "d1": 2, "d2": 1}}


@pytest.mark.parametrize("read", [read_run, read_qrels])
def test_a_compressed_file_is_named_as_one(tmp_path, read):
    (path := tmp_path / "kosu.txt.gz").write_bytes(gzip.compress(b"s 0 a 1"))
    with pytest.raises(ValueError, match="sıkıştırılmış"):
        read(path)
