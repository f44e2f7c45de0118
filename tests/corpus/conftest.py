from collections import Counter

import pytest

from causalvec.corpus.documents import read_documents


@pytest.fixture(scope="session")
def settings_for():
    def build(language="en", **options):
        defaults = {"encoding": "utf-8", "id_column": None, "text_column": None, "shard_megabytes": 8.0}
        return {"language": language, "documents": defaults | options}

    return build


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def skipped():
    return Counter()


@pytest.fixture
def read(write, settings_for, skipped):
    """The documents of a file with this name and content."""
    return lambda name, content, **options: list(read_documents(settings_for(**options), write(name, content), skipped))
