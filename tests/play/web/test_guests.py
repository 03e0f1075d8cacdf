import pytest
from django.db import connection
from django.test import Client

from play import rooms
from play.game.modes import Mode
from play.models.users import User
from play.rooms.deals import deal_of
from skyscrapers_site.accounts.sessions import SessionStore
from tests import samples


@pytest.mark.django_db(transaction=True)
def test_a_new_guest_costs_one_commit_and_stays_signed_in():
    room = rooms.create(User.objects.create_guest(), Mode.COOP, deal_of(samples.stored()))
    visitor, commits = Client(), set()

    def note(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            commits.add(connection.atomic_blocks[0] if connection.in_atomic_block else object())
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        guest = visitor.get(room.get_absolute_url()).wsgi_request.user

    assert len(commits) == 1
    assert guest.is_guest
    assert visitor.get("/").wsgi_request.user == guest


@pytest.mark.django_db
def test_a_session_is_saved_again_only_after_a_change(django_assert_num_queries):
    session = SessionStore()
    session["seen"] = [1]
    session.save()
    with django_assert_num_queries(0):
        session.save()

    session["seen"].append(2)
    session.save()

    assert SessionStore(session.session_key)["seen"] == [1, 2]
