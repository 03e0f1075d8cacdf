"""Queries that are built once, for the busiest pages. Building one costs five times its running."""

import copy
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import count
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, Value

P = ParamSpec("P")
Row = TypeVar("Row")


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Makes a function that builds a query, of models or a `values_list`, give its rows.

    `build` is called once, with placeholders. So it may only pass its arguments to lookups, and
    must read nothing else that changes, such as the clock. An argument is a plain value other than
    None, or a tuple of them. One passed by keyword is a constant: each value gets its own query.
    """
    built: dict[object, _Query] = {}

    @wraps(build)
    def rows(*arguments: Any, **constants: Any) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        values = [value for each in arguments for value in _values_of(each)]
        lengths = (len(each) if isinstance(each, tuple) else None for each in arguments)
        shape = (connection.vendor, *lengths, *map(type, values), *constants.items())
        if shape not in built:
            places = count()
            placeholders: Any = [_placeholder(each, places) for each in arguments]
            built[shape] = _Query(build(*placeholders, **constants))
        return built[shape].run(values, connection)

    return rows


def _values_of(argument: Any) -> tuple[Any, ...]:
    return argument if isinstance(argument, tuple) else (argument,)


def _placeholder(argument: Any, places: Iterator[int]) -> Any:
    if isinstance(argument, tuple):
        return tuple(_placeholder(each, places) for each in argument)
    return _Placeholder(next(places), Value(argument).output_field)


class _Placeholder(Expression):
    def __init__(self, place: int, output_field: Any) -> None:
        super().__init__(output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Query:
    """Django reads the rows as usual, from a compiler that has its SQL already."""

    def __init__(self, queryset: Any) -> None:
        self._rows_of = queryset._iterable_class
        self._compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self._parameters = self._compiler.as_sql()
        except EmptyResultSet:
            self._sql, self._parameters = "", ()
        # Django would work these out for every column on every run.
        columns = [each[0] for each in self._compiler.select[: self._compiler.col_count]]
        converters = self._compiler.get_converters(columns)
        self._compiler.get_converters = lambda _: converters

    def run(self, values: list[Any], connection: Any) -> list[Any]:
        parameters = [
            each.output_field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, _Placeholder)
            else each
            for each in self._parameters
        ]
        compiler = copy.copy(self._compiler)
        compiler.connection = connection
        compiler.as_sql = lambda: (self._sql, parameters)
        source = SimpleNamespace(
            db=DEFAULT_DB_ALIAS,
            query=SimpleNamespace(get_compiler=lambda *_, **__: compiler),
            _known_related_objects={},
        )
        return list(self._rows_of(source))
