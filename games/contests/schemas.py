from typing import Any, Self

from pydantic import BaseModel


class Summary(BaseModel):
    @classmethod
    def of(cls, row: object, /, **given: Any) -> Self:
        """Read each field that is not given from the row's attribute of the same name."""
        stored = {name: getattr(row, name) for name in cls.model_fields if name not in given}
        return cls(**stored, **given)
