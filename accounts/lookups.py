import json
from collections.abc import Iterable
from typing import Any

from django.db.models import BooleanField, F, Func


class Among(Func):
    """`__in` for thousands of plain values. They travel as one parameter, at a fraction of the cost."""

    output_field = BooleanField()

    def __init__(self, column: F, values: Iterable[int] | Iterable[str]) -> None:
        super().__init__(column)
        self.values = list(values)

    def as_sqlite(self, compiler: Any, connection: Any, **_: Any) -> tuple[str, tuple[Any, ...]]:
        column, parameters = compiler.compile(self.get_source_expressions()[0])
        return f"{column} IN (SELECT value FROM json_each(%s))", (*parameters, json.dumps(self.values))

    def as_postgresql(self, compiler: Any, connection: Any, **_: Any) -> tuple[str, tuple[Any, ...]]:
        column, parameters = compiler.compile(self.get_source_expressions()[0])
        return f"{column} = ANY(%s)", (*parameters, self.values)
