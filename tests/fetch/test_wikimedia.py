import datetime
from collections import Counter

import pytest
from servers import dump_xml

from causalvec.corpus.documents import read_documents
from causalvec.corpus.sources import wikimedia_sources
from causalvec.errors import UserError
from causalvec.fetch.http import download
from causalvec.fetch.wikimedia import resolve_export
from causalvec.files import read_json


@pytest.fixture
def resolve(server, tmp_path):
    server.add_export("simplewiki", "2026-01-01", [dump_xml({"Old": "Old text."})])
    server.add_export("simplewiki", "2026-02-01", [dump_xml({"Rain": "It is wet."}), dump_xml({"Sun": "It is hot."})])
    server.add_export("simplewiki", "2026-03-01", [dump_xml({"New": "New text."})], complete=False)

    def run(**options):
        settings = {"wikipedia": {"wiki": "simplewiki", "date": None, "mirror": server.url + "/"} | options}
        resolve_export(settings, tmp_path / "listing.json")
        return tmp_path / "listing.json"

    return run


def test_the_newest_complete_export_becomes_documents(resolve, tmp_path):
    listing = resolve()
    assert read_json(listing)["date"] == "2026-02-01"
    titles = []
    for source in wikimedia_sources(listing, tmp_path / "cache").values():
        download(source.url, source.files[0], source.sha256)
        settings = {"language": "en", "documents": {"encoding": "utf-8"}}
        titles += [document.title for document in read_documents(settings, source.files[0], Counter())]
    assert titles == ["Rain", "Sun"]


@pytest.mark.parametrize("date", ["2026-01-01", 20260101, datetime.date(2026, 1, 1)])
def test_a_date_is_taken_as_yaml_may_give_it(resolve, date):
    assert read_json(resolve(date=date))["date"] == "2026-01-01"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"date": "2026-03-01"}, "wikipedia.date is 2026-03-01.*no complete export"),
        ({"date": "March"}, "YYYY-MM-01"),
        ({"wiki": "simple"}, "wikipedia.wiki"),
    ],
)
def test_an_export_that_cannot_be_had_names_the_setting(resolve, options, message):
    with pytest.raises(UserError, match=message):
        resolve(**options)
