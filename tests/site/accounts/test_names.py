from urllib.parse import quote

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from skyscrapers_site.accounts import names
from skyscrapers_site.accounts.models import User


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Jürgen", "JU\N{COMBINING DIAERESIS}RGEN"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("Мария", "мария"),
        ("山田タロー7", "山田ﾀﾛｰ７"),
        ("محمد", "محمد"),
        ("प्रिया", "प्रिया"),
        ("علی\N{ZERO WIDTH NON-JOINER}رضا", "علی\N{ZERO WIDTH NON-JOINER}رضا"),
    ],
)
def test_a_name_in_any_script_signs_in_and_has_a_profile_however_it_is_typed(player, name, typed):
    player().named(name)
    assert "is taken" in player().sign_up(typed).text
    again = player()
    again.sign_in(typed)
    assert again.user.username == name
    assert name in player().get(f"/u/{quote(typed)}/").text
    assert player().get(f"/api/v1/players/{quote(typed)}").json()["url"].endswith(f"{quote(name)}/")
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=typed)])


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Paul", "PauI"),
        ("Paul", "Pаul"),
        ("Bop", "Вор"),
        ("Mia", "rnia"),
        ("Bob", "B0b"),
        ("ANNA", "ΑΝΝΑ"),
        ("タロー", "タロ一"),
        ("Lin", "Li\N{COMBINING DOT ABOVE}n"),
        ("Zoë", "Zоё"),
        ("علي", "ﻋﻠﻲ"),
    ],
)
def test_a_look_alike_is_refused_whichever_came_first(db, taken, wanted):
    for first, second in [(taken, wanted), (wanted, taken)]:
        user = User.objects.create_user(first)
        with pytest.raises(ValidationError, match="is taken"):
            User.objects.require_free(second)
        user.delete()


def test_names_that_a_reader_can_tell_apart_are_all_free(db):
    for name in [
        "Rene",
        "René",
        "Ada1",
        "Ada2",
        "Ada-2",
        "Ada_2",
        "Мария",
        "Maria",
        "はな",
        "ばな",
    ]:
        User.objects.require_free(name)
        User.objects.create_user(name)
    assert User.objects.count() == 10


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ada\N{ZERO WIDTH SPACE}", "any script"),
        ("A\N{ZERO WIDTH JOINER}da", "any script"),
        ("Ada\N{VARIATION SELECTOR-16}", "any script"),
        ("\N{HANGUL FILLER}" * 2, "any script"),
        ("Ada\N{RIGHT-TO-LEFT OVERRIDE}", "any script"),
        ("Ada／b", "any script"),
        ("Ada🏙", "any script"),
        ("Ax" + "\N{COMBINING TILDE}" * 9, "any script"),
        ("Adaمحمد", "right to left"),
        ("Аnоnymоus", "without an account"),
        ("guеst-1", "without an account"),
    ],
)
def test_a_name_that_hides_or_pretends_is_refused_with_its_cause(name, cause):
    with pytest.raises(ValidationError, match=cause):
        names.validate_name(name)


def test_wrong_passwords_count_against_every_spelling_of_a_name(player):
    player().named("Öz")
    for typed in ["öz", "ÖZ", "O\N{COMBINING DIAERESIS}z", "Öｚ"] * 2:
        player().sign_in(typed, "wrong")
    assert "Too many wrong passwords" in player().sign_in("Öz").text


def test_old_look_alikes_keep_their_names_and_a_rename_is_held_to_the_rule(player):
    User.objects.create_user("Ian")
    old = User.objects.create_user("lan")
    root = player()
    root.force_login(User.objects.create_superuser("root"))
    page = f"/admin/accounts/user/{old.pk}/change/"
    assert root.post(page, {"username": "lan"}).status_code == 302
    assert "looks too much like" in root.post(page, {"username": "r00t"}).text
    root.post(page, {"username": "Élan"})
    assert User.objects.named("élan").get() == old
    assert "looks too much like" in player().sign_up("ÉIan").text
