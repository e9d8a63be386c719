"""Fetch the test files of NIST's trec_eval, which the measures are compared with."""

from pathlib import Path

from erisim.datasets import xquad

COMMIT = "f4253652c8efd0d86ddffd0d163cc0a0f813111a"
BASE_URL = f"https://raw.githubusercontent.com/usnistgov/trec_eval/{COMMIT}/test/"
SHA256 = {
    "out.test.aq": "6e884d1ab060f5cede2e85490fb1f62e6ca664b8da99e7a8dfffeedefe9433eb",
    "out.test.aqc": "c4872c36186a26756867131a5dfe2c3e2aff001e1e9288a8584c5f4380b6ffc7",
    "out.test.aql": "8aaf42d1f0261a8e3f5fa0de2be7a8c46df719617565a3667482eaced620ff91",
    "qrels.rel_level": "4430ec2026fcb964851e03bd73df21daf27e7ef4783d20ad63634182bc9df843",
    "qrels.test": "6c44a070a10bfb14b123cadc597227fc63c1acec109bc6d1e5a6bc4763906698",
    "qrels.test.with-comments": "939273bd229a25b6c12486a34fa69772695b8ae885d9ecd061666fb6c7ec38da",
    "results.test": "69019319f6cb9ce861b4ad08d90898170d3d2b27da580fb3cba59e557ff2fd20",
    "results.trunc": "4a85d6b7b21b69b59728fa0aa7452199640f70d96529b86d0cca8f9c9292e438",
}


def folder() -> Path:
    return xquad.location().parents[1] / "trec_eval"


def fetch() -> None:
    """Download only the files that are absent or damaged."""
    import pooch  # Every pytest run imports this module, and few need to download.

    for name, digest in SHA256.items():
        pooch.retrieve(BASE_URL + name, f"sha256:{digest}", name, folder())


if __name__ == "__main__":
    fetch()
    print(f"NIST's files are in {folder()}")
