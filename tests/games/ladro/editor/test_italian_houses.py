"""The editor treats a house with Italian keys as it does the same house in English."""

from pnp.games.ladro.board import first_house


def answers(client, route, **more):
    asker = client()
    works = (asker.get(f"/api/houses/open?lang={lang}").json for lang in ("en", "it"))
    return [asker.post(f"/api/houses/{route}", json=work | more).json for work in works]


def test_its_sentinels_see_and_hear(client):
    english, italian = answers(client, "senses", cell="F3")
    assert english["views"]
    assert english["noises"]
    assert italian == english


def test_it_is_redesigned_round_the_rooms_that_are_kept(client):
    english, italian = answers(client, "generate", seed=1, sheets=1, keep=["C2"])
    assert italian["sketch"]["rows"] == english["sketch"]["rows"]


def test_a_misspelt_key_is_marked_as_a_fault_of_the_text(client, folder):
    (folder / "casa.yaml").write_text(first_house("it") + "colore: blu\n", encoding="utf-8")
    asker = client()
    work = asker.get("/api/houses/open?file=casa.yaml").json
    [found] = asker.post("/api/houses/check", json=work).json["findings"]
    assert (found["code"], found["isInText"]) == ("unknown-key", True)
