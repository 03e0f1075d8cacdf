"""A prepared query gives what the same query gives when it is built each time."""

from datetime import timedelta

import pytest
from django.db.models import Count
from django.utils import timezone

from puzzles.models import Puzzle
from puzzles.models.prepared import prepared
from tests import samples


def of_sizes(sizes, before, *, most):
    found = Puzzle.objects.filter(size__in=sizes, created_at__lt=before)
    return found.annotate(homes=Count("placements")).order_by("pk")[:most]


@pytest.mark.django_db
def test_it_is_built_once_for_each_shape_and_follows_its_arguments():
    small, other, large = (samples.stored(samples.fresh(size)) for size in (4, 4, 5))
    builds = []
    rows = prepared(lambda *values, most: builds.append(most) or of_sizes(*values, most=most))
    soon = timezone.now() + timedelta(days=1)
    for sizes, before, most, expected in [
        ((4,), soon, 9, [small, other]),
        ((5,), soon, 9, [large]),
        ((4,), other.created_at, 9, [small]),
        ((5, 4), soon, 9, [small, other, large]),
        ((4, 4), soon, 9, [small, other]),
        ((4,), soon, 1, [small]),
        ((), soon, 9, []),
    ]:
        found = rows(sizes, before, most=most)
        assert found == expected == list(of_sizes(sizes, before, most=most))
        assert [(row.created_at, row.homes) for row in found] == [
            (e.created_at, 0) for e in expected
        ]
    assert len(builds) == 4
