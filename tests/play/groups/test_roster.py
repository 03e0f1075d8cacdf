import pytest

from play.groups import roster

TWO = ["Ada Lovelace", "Alan Turing"]
BY_SURNAME = ["Lovelace, Ada", "Turing, Alan"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("", []),
        ("Ada Lovelace\nAlan Turing", TWO),
        ("\r\n  Ada   Lovelace \r\n\r\n\t\r\nAlan\u00a0Turing\r\n", TWO),
        ("Ada Lovelace\rAlan Turing", TWO),
        ("\ufeffAda Love\u00adlace\u200b\n\u202aAlan Turing\u202c\x00\n\u200b\n\u3164", TWO),
        ("1. Ada Lovelace\n2. Alan Turing", TWO),
        ("1)Ada Lovelace\n(12) Alan Turing", TWO),
        ("01 Ada Lovelace\n02 - Alan Turing", TWO),
        ("1.\tAda Lovelace\n2.\tAlan Turing", TWO),
        ("a) Ada Lovelace\nb. Alan Turing", TWO),
        ("- Ada Lovelace\n* Alan Turing", TWO),
        ("•\tAda Lovelace\n\uf0b7\tAlan Turing", TWO),
        ("o\tAda Lovelace\no\tAlan Turing", TWO),
        ('"Ada Lovelace"\n“Alan Turing”', TWO),
        ("'Ada Lovelace',\n'Alan Turing',", TWO),
        ("Ada Lovelace;\nAlan Turing;", TWO),
        ("Name\nAda Lovelace\nAlan Turing\n", TWO),
        ("Student Name:\nAda Lovelace\nAlan Turing\n", TWO),
        ("\tAda Lovelace\t\n\tAlan Turing\t", TWO),
        ("Ada\tLovelace\nAlan\tTuring", TWO),
        ("Ada;Lovelace\nAlan;Turing", TWO),
        ("7\tAda\tLovelace\t7b\tada@example.org\n8\tAlan\tTuring\t7b\t2014-06-23", TWO),
        ("No.\tFirst name\tSurname\tHouse\n1\tAda\tLovelace\tRed\n2\tAlan\tTuring\tBlue", TWO),
        ("Name,Email,Sex\nAda Lovelace,ada@example.org,F\nAlan Turing,,M", TWO),
        ("First name,Last name\nAda,Lovelace\nAlan,Turing", TWO),
        ("Ada Lovelace <ada@example.org>; Alan Turing <alan@example.org>", TWO),
        ("Ada Lovelace; Alan Turing", TWO),
        ("Ada, Alan, Grace", ["Ada", "Alan", "Grace"]),
        ("Ada\tAlan\tGrace\tEmmy", ["Ada", "Alan", "Grace", "Emmy"]),
        ("Ada\tLovelace", ["Ada Lovelace"]),
        ("Lovelace, Ada", ["Lovelace, Ada"]),
        ("Lovelace, Ada\nTuring,Alan", BY_SURNAME),
        ("1. Lovelace, Ada\n2. Turing, Alan", BY_SURNAME),
        ('"Lovelace, Ada"\n“Turing, Alan”', BY_SURNAME),
        ("Name\nLovelace, Ada\nTuring, Alan", BY_SURNAME),
        ("Last name, first name\nLovelace, Ada\nTuring, Alan", BY_SURNAME),
        ('Name,Year\n"Lovelace, Ada",7\n"Turing, Alan",7', BY_SURNAME),
        ("Lovelace, Ada\t7b\nTuring, Alan\t7b", BY_SURNAME),
        ("King, Martin Luther, Jr.", ["King, Martin Luther, Jr."]),
        ('Name\n"García López, María José"', ["García López, María José"]),
        ('Robert "Bobby" Tables\n"Bobby" Tables', ['Robert "Bobby" Tables', '"Bobby" Tables']),
        (
            "A. Turing\nO'Brien\n't Hooft\nPupil 1\n17",
            ["A. Turing", "O'Brien", "'t Hooft", "Pupil 1", "17"],
        ),
        ("姓名\n１、王小明\n２、李华", ["王小明", "李华"]),
        ("王小明、李华", ["王小明", "李华"]),
        ("山田\u3000太郎\n김민준\nO", ["山田 太郎", "김민준", "O"]),
        ("Фамилия\tИмя\nИванов\tПётр", ["Иванов Пётр"]),
        ("١. \u200fمحمد علي\nعلی\u200cرضا", ["محمد علي", "علی\u200cرضا"]),
        ("Zoe\u0308\nप्रिया शर्मा", ["Zoë", "प्रिया शर्मा"]),
        ("<b>Ada</b>\n=SUM(A)", ["<b>Ada</b>", "=SUM(A)"]),
    ],
)
def test_a_roster_as_people_paste_it(pasted, names):
    assert roster.read(pasted) == names


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Ada Lovelace\tAlan Turing\nGrace Hopper\tEmmy Noether", "one name or several"),
        ("Ada Lovelace, Alan Turing", "one name or several"),
        ("Ada, Alan, Grace\nEmmy, Sofia, Mary", "one name or several"),
        ("Ada\tLovelace\tRed\tVegan\nAlan\tTuring\tBlue\tNone", "one name or several"),
        ("Ada " * 30, "longer than 80 characters"),
        ("Name", "No name was found"),
        ("ada@example.org\nalan@example.org", "No name was found"),
    ],
)
def test_what_cannot_be_read_for_sure_gets_a_reason(pasted, cause):
    with pytest.raises(roster.RosterError, match=cause):
        roster.read(pasted)


def test_spellings_of_one_name_share_a_key_and_other_names_do_not():
    assert (
        len({roster.key(name) for name in ("Ada Lovelace", "ADA  lovelace", "Lovelace, Ada")}) == 1
    )
    assert len({roster.key(name) for name in ("Li Wei", "Wei Li", "Lí Wei")}) == 3
