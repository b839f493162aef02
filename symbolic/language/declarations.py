"""The variables, arrays, sizes and random variables that a user declares around a statement."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from featproof.symbolic.counts import COUNTS
from featproof.symbolic.errors import InputError, shorten
from featproof.symbolic.language.characters import as_plain
from featproof.symbolic.language.limits import MAX_DIMENSIONS, MAX_FIXED_SIZE, MAX_RANDOM, MAX_VARIABLES
from featproof.symbolic.language.statements import Array, Kind, Setting
from featproof.symbolic.language.syntax import NAME, RESERVED
from featproof.symbolic.language.terms import Term, number, variable

FIXED_SIZES = f"a whole number from 2 to {MAX_FIXED_SIZE}"

_KINDS = {"count": "a count", "real": "a real number", "size": "a size"}
_WITH_SIZES = re.compile(r"([^][]*)\[([^][]*)\]")


@dataclass
class Declared:
    """`variables` are those beside the four cells, with the sizes. `roles` says what each name is."""

    variables: dict[str, Kind] = field(default_factory=dict)
    arrays: dict[str, Array] = field(default_factory=dict)
    random: list[str] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return list(self.roles)

    @property
    def has_sizes(self) -> bool:
        """Whether sums stay sums. In any other statement they are written out."""
        return bool(self.arrays) or "size" in self.variables.values()

    def require_no_entry(self, name: str) -> None:
        """A counterexample calls the entry C[1,2] by the name C_1_2."""
        for array in self.arrays:
            if re.fullmatch(rf"{array}(_[0-9]+)+", name):
                raise InputError(f"{name} could be taken for an entry of {array}. Give it another name.")

    def add(self, text: str, kind: Kind) -> None:
        with_sizes = _WITH_SIZES.fullmatch(text)
        if not with_sizes:
            if variable(text) in COUNTS:
                raise InputError(f"{text} is a cell of the table already. Give the variable another name.")
            self.variables[self.named(text, _KINDS[kind])] = kind
            return
        name, sizes = with_sizes[1].strip(), [size.strip() for size in with_sizes[2].split(",")]
        if len(sizes) > MAX_DIMENSIONS:
            raise InputError(f"{shorten(text)} has more indices than the limit of {MAX_DIMENSIONS}.")
        shape = tuple(self._size(size, text) for size in sizes)
        if name:
            role = f"an array [{','.join(sizes)}] of {'counts' if kind == 'count' else 'real numbers'}"
            self.arrays[self.named(name, role)] = Array(name, kind, shape)

    def _size(self, text: str, declaration: str) -> Term:
        if re.fullmatch("[0-9]{1,3}", text) and 2 <= int(text) <= MAX_FIXED_SIZE:
            return number(int(text))
        if not re.fullmatch(NAME, text):
            raise InputError(f"In {shorten(declaration)}, each size is a name, or {FIXED_SIZES}.")
        self.variables[self.named(text, _KINDS["size"])] = "size"
        return variable(text)

    def named(self, name: str, role: str) -> str:
        if not re.fullmatch(NAME, name) or name in RESERVED:
            cure = "an array as C[K,K], in quotes" if set(name) & set("[]()") else "a word such as beta or u2"
            raise InputError(f"{shorten(name)} cannot name a variable. Write {cure}.")
        if self.roles.setdefault(name, role) != role:
            raise InputError(f"{name} is declared both as {self.roles[name]} and as {role}.")
        return name


@lru_cache(maxsize=16)
def declared(setting: Setting) -> Declared:
    found = Declared()
    for text in setting.count:
        found.add(as_plain(text), "count")
    for text in setting.real:
        found.add(as_plain(text), "real")
    found.random = [found.named(x, "a random variable") for x in dict.fromkeys(map(as_plain, setting.random))]
    if len(found.random) > MAX_RANDOM:
        raise InputError(f"{len(found.random):,} random variables are declared; the limit is {MAX_RANDOM}.")
    if (many := len(found.variables) + len(found.arrays)) > MAX_VARIABLES:
        raise InputError(f"{many:,} variables are declared; the limit is {MAX_VARIABLES}.")
    for name in found.names:
        found.require_no_entry(name)
    if found.has_sizes and found.random:
        raise InputError("A statement cannot have both arrays and random variables. Declare one kind.")
    if setting.empty_cells and (found.has_sizes or found.random):
        raise InputError(
            "--empty-cells is for the four cells, and cannot go with arrays or random variables."
        )
    return found
