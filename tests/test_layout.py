"""The rules of the layout that import-linter cannot see."""

import re
from pathlib import Path

from django.apps import apps
from django.urls import get_resolver
from django.utils.module_loading import import_string

import puzzles


def test_the_puzzles_app_names_no_route_relation_or_file_of_play():
    routes = [name for name in get_resolver("play.urls").reverse_dict if isinstance(name, str)]
    relations = {
        relation.get_accessor_name()
        for model in apps.get_app_config("puzzles").get_models()
        for relation in model._meta.related_objects
        if relation.related_model._meta.app_label == "play"
    }
    assert {"games", "solves", "attempts"} <= relations
    either = "|".join(relations)
    uses = re.compile(
        rf"""(reverse\(|url )["']({"|".join(routes)})["']|\b({either})__|\.({either})\.|'play/"""
    )
    folder = Path(puzzles.__file__).parent
    sources = [*folder.rglob("*.py"), *folder.rglob("*.html")]
    assert [path for path in sources if uses.search(path.read_text(encoding="utf-8"))] == []


def test_the_paths_that_a_release_stored_in_tasks_and_sessions_still_work(settings):
    for path in ("play.review.tasks.total_costs", "puzzles.curating.jobs.advance"):
        assert import_string(path).module_path == path
    assert "allauth.account.auth_backends.AuthenticationBackend" in settings.AUTHENTICATION_BACKENDS


def test_no_page_or_script_writes_a_path_that_a_sub_path_would_break():
    """Templates use `{% url %}`, and scripts `sitePath`."""
    by_hand = {
        "html": re.compile(r"""\b(href|action|src)=["']/"""),
        "js": re.compile(r"""(?<!sitePath\()["`]/[a-z]"""),
    }
    root = Path(puzzles.__file__).parent.parent
    faulty = [
        path
        for app in ("skyscrapers_site", "play", "puzzles")
        for suffix, pattern in by_hand.items()
        for path in (root / app).rglob(f"*.{suffix}")
        if pattern.search(path.read_text(encoding="utf-8"))
    ]
    assert faulty == []
