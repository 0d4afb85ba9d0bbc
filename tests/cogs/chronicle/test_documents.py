import re
from html.parser import HTMLParser
from io import BytesIO

import pytest
from markdown_it import MarkdownIt

from cogs.chronicle.documents import Cover, Document
from rules.campaigns.notes import Handout
from rules.chronicle.book import Aside
from rules.chronicle.passages import Action, Beat, Heading, Speech
from rules.chronicle.telling import Telling
from rules.core.campaign import Character
from rules.language.languages import speaking
from tests import pseudo

AWKWARD = [
    '<script>alert("x")</script>',
    '"><img src=x>',
    "*Anne* d_Arc_ ||Hob|| ~~x~~",
    "```",
    "# Sir",
    "[a](b) ![a](b)",
    "&amp; {{ 7 * 7 }}",
    "1. One",
    "2) Two",
    "---",
    "+ plus",
    "===",
    "back\\slash\\",
    "Éloïse 🏴‍☠️",
]


class Page(HTMLParser):
    def __init__(self, form, content):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(content.decode() if form == "html" else MarkdownIt().enable("strikethrough").render(content.decode()))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data


def written(form, name):
    document = Document(form, Cover(name, "A game", name), 10**6, BytesIO())
    passages = [
        Speech(name, f"{name}\n{name}", False, markdown=False),
        Speech(name, name, True, markdown=False),
    ]
    if form == "html":
        passages += [Aside(Telling(name, caption=name, label=name), False), Handout(note=1, title=name)]
        document.introduce(Character(id=1, name=name, description=name), None)
    else:
        passages.append(Action([Beat(name, [name])], False, [name]))
    for passage in [Heading("session", name, 0), Heading("scene", name, 0), *passages]:
        document.add(passage, b"picture")
    return document.file(0)


@pytest.mark.parametrize("form", ["html", "md"])
@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(form, name):
    filename, content = written(form, name)
    page, plain = Page(form, content), Page(form, written(form, "Plain")[1])
    assert [tag for tag, _ in page.tags] == [tag for tag, _ in plain.tags]
    assert page.words.count(name) == plain.words.count("Plain") > 8
    assert filename.removesuffix(f".{form}").replace("-", "").isalnum() and filename.isascii()


def test_each_part_of_a_long_page_fits_and_stands_alone():
    document = Document("html", Cover("The Salt Road", "A game", ""), 15_000, BytesIO())
    for number in range(60):
        document.add(Heading("scene", f"Scène {number}", 0))
        document.add(Aside(Telling(f"Deed {number}."), number == 59))
        document.add(Handout(note=1, title="A map too large for any part"), bytes(15_000))
        document.introduce(Character(id=number + 1, name=f"Extra {number}"), bytes(3_000))
    files = [document.file(index) for index in range(len(document))]
    assert len({name for name, _ in files}) == len(files) > 1
    assert 14_500 < max(len(content) for _, content in files) <= 15_000
    pages = [Page("html", content) for _, content in files]
    assert [sum(f"Deed {number}." in page.words for page in pages) for number in range(60)] == [1] * 60
    for number, page in enumerate(pages, 1):
        assert f"Part {number} of {len(pages)}" in page.words and "holds secrets" in page.words
        anchors = {f"#{attributes['id']}" for _, attributes in page.tags if "id" in attributes}
        links = {value for _, attributes in page.tags for key, value in attributes.items() if key in ("href", "src")}
        assert links <= anchors and "url(" not in page.words


@pytest.mark.parametrize("form", ["html", "md"])
def test_a_cover_names_the_game_unless_the_campaign_is_named_for_it(form):
    assert "A chronicle of A game" in written(form, "The Salt Road")[1].decode()
    assert "A chronicle of A game" not in written(form, "A game")[1].decode()


@pytest.mark.parametrize("form", ["html", "md"])
def test_dates_follow_the_language(form):
    with speaking("de"):
        page = Page(form, written(form, "Wat")[1])
    assert "1. Januar 1970" in page.words
    assert form == "md" or ("html", {"lang": "de"}) in page.tags


@pytest.mark.parametrize("form", ["html", "md"])
def test_the_templates_have_no_english_of_their_own(form):
    english = Page(form, written(form, "Wat")[1]).words
    with pseudo.installed(), speaking(pseudo.CODE):
        marked = Page(form, re.sub(rb"(?s)<style>.*?</style>", b"", written(form, "Wat")[1])).words
    assert "A chronicle of" in english
    assert set(re.findall(r"\b[A-Za-z]+\b", re.sub("Wat|W", " ", marked))) <= {"A", "game", "January"}
