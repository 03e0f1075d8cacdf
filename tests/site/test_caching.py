import pytest


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/daily/", "/learn/", "/api/v1/puzzles", "/nowhere/", "/me"])
def test_an_answer_is_not_stored_unless_its_view_allows_it(client, path):
    assert "no-store" in client.get(path)["Cache-Control"]


@pytest.mark.django_db
def test_a_view_keeps_its_own_rule(client):
    assert client.get("/jsi18n/")["Cache-Control"] == "private, max-age=600"
