"""Houses, setups and records in Italian mean what the English do, and findings use their words."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

from pnp.bundle import bundled_games
from pnp.games import ladro, night_bugs
from pnp.games.ladro.board import first_house
from pnp.games.ladro.editor.house_files import HouseFiles
from pnp.games.ladro.house.check_house import check_house
from pnp.games.ladro.play.notation import VERBS as LADRO_VERBS
from pnp.games.ladro.rule_set import Ladro
from pnp.games.ladro.stock import read_stock
from pnp.games.night_bugs.play.notation import VERBS as NIGHT_VERBS
from pnp.games.night_bugs.rule_set import NightBugs
from pnp.manifest.document import parse_document
from pnp.manifest.loader import read_game
from pnp.manifest.vocabulary import HEADING
from pnp.pipeline.json_schema import json_schema

MANUAL = (Path(__file__).parents[2] / "docs/play/italiano.md").read_text(encoding="utf-8")
HOUSE, SETUP, NIGHT_RECORD, LADRO_RECORD = re.findall(r"```yaml\n(formato.*?)```", MANUAL, re.S)
GAMES = {
    "night-bugs": (NightBugs(), night_bugs.vocabulary, NIGHT_VERBS),
    "ladro-contro-ladro": (Ladro(), ladro.vocabulary, LADRO_VERBS),
}


@pytest.fixture
def check(pnp):
    def run(text, *options):
        Path("file.yaml").write_text(text, encoding="utf-8")
        outcome = pnp("check", "file.yaml", "--json", "--lang", "it", *options)
        return json.loads(outcome.stdout)["diagnostics"]

    return run


def in_italian(text, vocabulary):
    words = HEADING.languages["it"] | vocabulary.languages["it"]
    return re.sub(r"[\w-]+", lambda word: words.get(word[0], [word[0]])[0], text)


@pytest.mark.parametrize("text", [HOUSE, SETUP, NIGHT_RECORD, LADRO_RECORD, first_house("it")])
def test_the_manuals_files_are_sound(check, text):
    assert check(text) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_explains_every_value(game):
    values = read_game(bundled_games()[game]).values
    assert len(values) > 10
    assert [key for key in values if f"`{key}`" not in MANUAL] == []


@pytest.mark.parametrize("game", GAMES)
def test_dealt_setups_and_played_games_pass_in_italian(pnp, check, game):
    pnp("playtest", game, "--games=2", "--records=2", "--no-report", "--workers=1")
    records = [path.read_text(encoding="utf-8") for path in Path("output").rglob("*.yaml")]
    for text in (pnp("deal", game, "--seed=3").stdout, *records):
        assert "formato: 1" in (italian := in_italian(text, GAMES[game][1]))
        assert check(italian) == []
    assert len(records) == 2


@pytest.mark.parametrize(
    ("text", "old", "new", "code", "marked", "said"),
    [
        (HOUSE, "uscite:", "uscitte:", "unknown-key", "uscitte", "`uscite`"),
        (HOUSE, "mappa:", "mapppa:", "unknown-key", "mapppa", "`mappa`"),
        (HOUSE, "F3: avanti", "F3: avnati", "unknown-value", "avnati", "`avanti`"),
        (HOUSE, "[K3]", "[K33]", "bad-cell", "K33", "K33"),
        (HOUSE, "stanze:", "exits: [D1]\nstanze:", "duplicate-key", "exits", "due volte"),
        (HOUSE, "tipo: casa", "tipo: cassa", "unknown-kind", "cassa", "`casa`"),
        (SETUP, "ladro: N13", "ladro: [N13]", "bad-value", "[N13]", "`ladro`"),
        (NIGHT_RECORD, "salta C3", "slata C3", "unknown-word", "slata", "`salta`"),
        (NIGHT_RECORD, "salta C3", "salta", "bad-move", "salta", "`salta C3`"),
        (NIGHT_RECORD, "tiro 4", "tiro 2", "illegal-move", "salta C3", "turno 1"),
        (LADRO_RECORD, "allarme: no", "allarme: sì", "unmet-expectation", "sì", ""),
        (LADRO_RECORD, "forza F4", "forza", "bad-move", "forza", "`forza E12`"),
    ],
    ids=lambda value: value[:12],
)
def test_a_slip_is_found_where_it_is_written(check, text, old, new, code, marked, said):
    typed = text.replace(old, new)
    [found] = check(typed)
    assert found["code"] == code
    assert typed.split("\n")[found["line"] - 1][found["column"] - 1 :].startswith(marked)
    assert said in f"{found['message']} {found['hint']}"


@pytest.mark.parametrize(
    ("text", "old", "slip"),
    [
        (HOUSE, "uscite:", "uscitte:"),
        (HOUSE, "F3: avanti", "F3: avnati"),
        (HOUSE.replace("gioco:", "game:").replace("tipo: casa", "kind: house"), "mappa:", "nome:"),
        (SETUP, "ladro: N13", "ladro: [N13]"),
        (NIGHT_RECORD, "turni:", "truni:"),
        (LADRO_RECORD, "allarme: no", "allarme: forse"),
        ("formato: 1\ntipo: preparazione\nmazzi: {a: [b]}", "mazzi", "mazi"),
        ("formato: 1\ntipo: preparazione\ngioco: night-bugs\npile: {}", "pile: {}", "pile: 3"),
    ],
    ids=lambda value: value[:12],
)
def test_the_schema_takes_italian_and_refuses_a_slip_in_it(text, old, slip):
    validator, read = jsonschema.Draft202012Validator(json_schema()), YAML(typ="safe")
    read.allow_duplicate_keys = True
    validator.validate(read.load(text))
    assert not validator.is_valid(read.load(text.replace(old, slip)))


@pytest.mark.parametrize(
    ("old", "new", "italian", "english"),
    [
        ("F3: forward", "F3: indietor", "`indietro`", "`indietro`"),
        ("exits:", "uscita:", "`uscite`", "`uscite`"),
        ("exits:", "exist:", "`exits`", "`exits`"),
        ("map:", "mapa:", "`mappa`", "`map`"),
        ("F3: forward", "F3: su", "avanti, indietro", "forward, backward"),
        ("exits:", "zzz:", "mappa, uscite", "map, exits"),
        ("kind: house", "kind: zzz", "casa, preparazione", "house, setup"),
    ],
)
def test_a_hint_for_an_english_house_is_in_the_readers_words(check, old, new, italian, english):
    for lang, said in {"it": italian, "en": english}.items():
        [found] = check(first_house("en").replace(old, new), "--lang", lang)
        assert said in found["hint"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("kind: setup\ngame: ladro-contro-ladro\nhouse: x\nsentinela: {}", "`sentinelle`"),
        ("kind: setup\ngame: night-bugs\nzzz: 1", "formato, tipo, gioco"),
        ("kind: setup\ngame: night-bugs\npiles: {}\nzzz: 1", "formato, tipo, gioco"),
        ("kind: setup\ngame: night-bugs\ngrid: |\n  zzz", "Luna, Caviglia"),
        ("kind: record\ngame: ladro-contro-ladro\nturno: []", "`turni`"),
        (NIGHT_RECORD.removeprefix("formato: 1").replace("salta C3", "zzz C3"), "salta"),
    ],
    ids=lambda value: value[-12:],
)
def test_so_is_a_hint_for_a_setup_or_a_record(check, text, said):
    assert said in " ".join(found["hint"] for found in check(f"format: 1\n{text}"))


def test_the_writers_own_names_are_not_translated(check):
    text = HOUSE.replace("rossa:", "linea:").replace("blu:", "line:").replace("Camera", "casa")
    assert check(text) == []


def test_the_editor_names_a_tool_and_no_key_in_either_language():
    stock = read_stock(read_game(bundled_games()["ladro-contro-ladro"]))

    def hints(text):
        document = parse_document(text.replace("[K3]", "[]"), Path("house.yaml"))
        return [fault.finding.studio_hint for fault in check_house(stock, document).faults]

    assert hints(first_house("it")) == hints(first_house("en"))
    assert "pick the Exit tool" in str(hints(first_house("it")))


def test_the_editor_lists_an_italian_house(tmp_path):
    for name, text in {"casa.yaml": HOUSE, "sera.yaml": SETUP}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert list(HouseFiles(tmp_path).every()[0]) == ["casa.yaml"]


@pytest.mark.parametrize("game", GAMES)
def test_every_key_and_keyword_has_one_italian_word_that_the_manual_gives(game):
    rules, vocabulary, verbs = GAMES[game]
    needed = set(verbs)
    for model in rules.schemas().values():
        schema = model.model_json_schema()
        for part in (schema, *schema.get("$defs", {}).values()):
            needed |= set(part["properties"])
        for choices in re.findall(r'"enum": (\[.*?\])', json.dumps(schema)):
            needed |= set(json.loads(choices))
    words = HEADING.languages["it"] | vocabulary.languages["it"]
    assert needed - set(words) == set()
    given = set(re.findall(r"`([^`]+)`(?: o `[^`]+`)? \(([\w-]+)\)", MANUAL))
    assert [word for word, own in words.items() if (own[0], word) not in given] == []
    italian = [word for own in vocabulary.languages["it"].values() for word in own]
    assert len(italian) == len(set(italian))
