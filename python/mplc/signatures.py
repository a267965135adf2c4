"""A library's functions, as `mplc --emit=signatures` describes them."""
from __future__ import annotations

import json
from typing import Any, NamedTuple

import numpy as np

DTYPE_CODES = {"bool": "b", "signed": "i", "unsigned": "u", "float": "f"}


class Type(NamedTuple):
    spelling: str
    is_plural: bool
    is_const: bool
    is_void: bool
    is_text: bool  # plain char
    dtype: np.dtype[Any] | None  # of a number
    target: Type | None  # of a pointer

    @property
    def is_string(self) -> bool:
        return bool(self.target and self.target.is_text and not self.target.is_plural)

    @property
    def is_pointer_to_numbers(self) -> bool:
        return bool(not self.is_plural and self.target and self.target.dtype is not None)

    def declare(self, name: str) -> str:
        return self.spelling + ("" if self.spelling.endswith("*") else " ") + name


class Signature(NamedTuple):
    name: str
    symbol: str
    result: Type
    parameters: dict[str, Type]
    is_variadic: bool

    def __str__(self) -> str:
        parts = [kind.declare(name) for name, kind in self.parameters.items()]
        parts += ["..."] * self.is_variadic
        return self.result.declare(f"{self.name}({', '.join(parts) or 'void'})")

    def obstacle(self) -> str | None:
        """Why Python cannot call the function, if so."""
        if self.is_variadic:
            return "it takes a variable number of arguments"
        for name, kind in self.parameters.items():
            if kind.dtype is None and not kind.is_pointer_to_numbers:
                return f"'{name}' is a '{kind.spelling}', and not a number or a pointer to numbers"
        result = self.result
        if result.dtype is None and not result.is_void and (result.is_plural or not result.is_string):
            return f"it returns a '{result.spelling}', and not a number or a string"
        return None


class Interface(NamedTuple):
    functions: list[Signature]
    has_main: bool
    has_variables: bool


def read_type(record: dict[str, Any]) -> Type:
    code = DTYPE_CODES.get(record["kind"])
    return Type(record["spelling"], record["plural"], record["const"], record["kind"] == "void",
                "text" in record, np.dtype(f"{code}{record['bytes']}") if code else None,
                read_type(record["target"]) if "target" in record else None)


def read_function(record: dict[str, Any]) -> Signature:
    parameters = {each["name"] or f"_{index}": read_type(each["type"])
                  for index, each in enumerate(record["parameters"])}
    return Signature(record["name"], record["symbol"], read_type(record["result"]), parameters,
                     record["variadic"])


def read(text: str) -> Interface:
    record = json.loads(text)
    return Interface([read_function(each) for each in record["functions"]], record["main"],
                     record["variables"])
