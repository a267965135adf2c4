"""Writes the MPL through which Python calls a library. Each function gets an entry that takes a row of
8-byte slots: those of its parameters, as arguments.py fills them, and then the result's address.

    visible void mplc_entry_0(const MplcSlot *mplc_slots)
    {
        all {
            plural float mplc_0 = ((float *)mplc_slots[0].mplc_pointer)[iproc];
            plural float mplc_result = mplc_function_0(mplc_0, mplc_slots[1].mplc_integer);
            ((float *)mplc_slots[2].mplc_pointer)[iproc] = mplc_result;
        }
    }

The entries are compiled with the library, so those loads and stores fuse with its kernels. Every name has a
prefix, as the library's -D options act here too.
"""
from __future__ import annotations

from typing import Any

import numpy as np

from .signatures import Interface, Signature, Type

C_NAMES = {np.dtype(code): name for code, name in {
    "?": "_Bool", "b": "signed char", "B": "unsigned char", "h": "short", "H": "unsigned short",
    "i": "int", "I": "unsigned", "l": "long", "L": "unsigned long",
    "f": "float", "d": "double", "g": "long double"}.items()}


def entry_name(index: int) -> str:
    return f"mplc_entry_{index}"


def spell(kind: Type) -> str:
    """The type without its tags, which mean nothing in this file."""
    if kind.target:
        return f"{spell(kind.target)} *"
    return "plural " * kind.is_plural + ("void" if kind.dtype is None else C_NAMES[kind.dtype])


def fits_slot(dtype: np.dtype[Any]) -> bool:
    return dtype.itemsize <= 8


def block_copy(routine: str, source: str, target: str, size: str) -> str:
    return f"{routine}({source}, {target}, 0, 0, nxproc, nyproc, {size});"


class Entry:
    """The statements round one call."""

    def __init__(self, shares_memory: bool) -> None:
        self.shares_memory = shares_memory
        self.slot_count = 0
        self.before: list[str] = []
        self.after: list[str] = []

    def slot(self, member: str) -> str:
        self.slot_count += 1
        return f"mplc_slots[{self.slot_count - 1}].mplc_{member}"

    def host_array(self, kind: Type) -> str:
        return f"(({spell(kind._replace(is_plural=False))} *){self.slot('pointer')})"

    def argument(self, kind: Type) -> str:
        if kind.target:
            return self.plural_data(kind.target) if kind.target.is_plural else self.slot("pointer")
        if kind.is_plural:
            return self.plural_value(kind)
        assert kind.dtype is not None
        if not fits_slot(kind.dtype):
            return "*" + self.host_array(kind)
        return self.slot("real" if kind.dtype.kind == "f" else "integer")

    def plural_value(self, kind: Type) -> str:
        name = f"mplc_{self.slot_count}"
        host = self.host_array(kind)
        if self.shares_memory:
            self.before.append(f"{spell(kind)} {name} = {host}[iproc];")
        else:
            self.before += [f"{spell(kind)} {name};",
                            block_copy("blockIn", host, f"&{name}", f"sizeof {name}")]
        return name

    def plural_data(self, target: Type) -> str:
        """A field, or else a copy on the PE stack, which a fault gives back."""
        name = f"mplc_{self.slot_count}"
        field, host, count = self.slot("plural"), self.slot("pointer"), self.slot("integer")
        size = f"sizeof {name}"
        self.before += [f"{spell(target)} {name}[{count}];", block_copy("blockIn", host, name, size)]
        if not target.is_const:
            self.after.append(block_copy("blockOut", name, host, size))
        return f"{count} ? {name} : ({spell(target)} *){field}"

    def finish(self, kind: Type, call: str) -> list[str]:
        if kind.is_void:
            return [f"{call};"]
        host = self.host_array(kind)
        if not kind.is_plural:
            store = f"*{host} = mplc_result;"
        elif self.shares_memory:
            store = f"{host}[iproc] = mplc_result;"
        else:
            store = block_copy("blockOut", "&mplc_result", host, "sizeof mplc_result")
        return [f"{spell(kind)} mplc_result = {call};", store]


def write_entry(index: int, signature: Signature, shares_memory: bool) -> str:
    entry, callee = Entry(shares_memory), f"mplc_function_{index}"
    kinds = signature.parameters.values()
    arguments = ", ".join([entry.argument(kind) for kind in kinds])
    statements = entry.before + entry.finish(signature.result, f"{callee}({arguments})") + entry.after
    return "\n".join([
        f"{spell(signature.result)} {callee}({', '.join(map(spell, kinds)) or 'void'})"
        f' __asm__("{signature.symbol}");',
        f"visible void {entry_name(index)}(const MplcSlot *mplc_slots)", "{", "    all {",
        *(f"        {statement}" for statement in statements), "    }", "}", ""])


def write(interface: Interface, prelude: str, shares_memory: bool) -> str:
    """`shares_memory` says that the PEs can reach the host's arrays as cheaply as their own data."""
    return "\n".join([prelude] + [write_entry(index, signature, shares_memory)
                                  for index, signature in enumerate(interface.functions)
                                  if not signature.obstacle()])
