"""Mathematics that the language cannot say, so that a message names it instead of guessing at a slip."""

import re

DERIVATIVES = r"Write a derivative as diff(f, x), or in LaTeX as \frac{\partial f}{\partial x}."
_SUMS = r"Write a sum as sum(x[i] for i in n), or in LaTeX as \sum_{i=1}^{n} x_i."

#: Each message, with the words, LaTeX commands and signs that call for it.
_SPELLINGS = {
    DERIVATIVES: r"derivative deriv grad \partial \nabla \dv \pdv \odv \diff \dd \dot \ddot ∂ ∇",
    "Primes are not supported, as derivatives or in names. Write diff(f, x), or use a name such as "
    "p2.": r"' ′ ″ ‴ \prime",
    "Rounding (floor, ceiling) is not supported. Declare a count k with --count, and bound it with "
    "--given.": r"floor ceil ceiling round trunc \lfloor \rfloor \lceil \rceil \floor \ceil ⌊ ⌋ ⌈ ⌉ //",
    "Remainders are not supported.": r"mod gcd lcm \mod \bmod \pmod \gcd",
    "Factorials and binomial coefficients are not supported. Write the product out, as in "
    "N*(N - 1)/2.": r"! factorial binom binomial choose comb \binom \dbinom \tbinom \choose",
    "Integrals are not supported.": r"int integral integrate \int \iint \oint ∫ ∬ ∮",
    "Limits and infinity are not supported.": r"lim limit inf infinity oo sup \lim \limsup \liminf \sup \inf "
    r"\to \infty ∞",
    _SUMS: r"sum \sum \dots \ldots \cdots ∑ …",
    "Products over an index are not supported. If the factors are positive, write "
    "exp(sum(log(x[i]) for i in n)).": r"prod product \prod ∏",
    "'Exists' is not supported: a statement is about all values of its variables. To find one example, check "
    "the opposite. Over an index, write any(x[i] > 0 for i in n).": r"exists exist there there_exists any "
    r"\exists \nexists ∃ ∄",
    "Quantifiers and conditions inside a statement are not supported: it is about all values of its "
    "variables. Declare them with --real or --count, and state conditions with --given or 'implies'. Over an "
    "index, write all(x[i] > 0 for i in n).": r"forall all for for_all if where when whenever given "
    r"piecewise \forall ∀",
    "Trigonometric functions are not supported.": r"sin cos tan sinh cosh tanh asin acos atan arcsin arccos "
    r"arctan \sin \cos \tan \sinh \cosh \tanh \arcsin \arccos \arctan",
    "The sign function is not supported. Write x/abs(x), or use 'implies' for each case.": r"sign sgn \sgn",
    "Probabilities of events, and expectations, are not supported. Write them in counts.": r"\Pr \mid",
    "Approximate relations are not supported. Bound the difference, as in abs(x - y) <= 0.01.": r"\approx "
    r"\sim \simeq \propto \ll \gg ≈ ∼ ∝ ≪ ≫",
    r"Write a transposed table as \mathrm{transpose}(C).": r"\top \intercal",
    "± is not supported. State each sign's claim.": r"\pm \mp ± ∓",
    "Accents are not supported, since the accented letter is another quantity. Give it a name of its "
    "own.": r"\hat \widehat \bar \overline \tilde \widetilde \vec \check \underline",
    "Bold and script letters are not supported, since each is another quantity than the plain letter. Give "
    "it a name of its own.": r"\mathbf \boldsymbol \bm \textbf \mathcal \mathscr \mathfrak",
    "Sets of numbers, and other blackboard letters, are not supported. Declare a variable with --real or "
    "--count.": r"\mathbb ℝ ℕ ℤ",
    "A percent sign is not supported. Write a share as a decimal, such as 0.05.": r"% \%",
}
_MESSAGES = {spelling: message for message, ways in _SPELLINGS.items() for spelling in ways.split()}
_SUM = re.compile(r"\b(sum|prod|Sigma|Pi)_(?:\{|\w\b)")
_LEIBNIZ = re.compile(r"\bd(?!iff|elta)[^-+/=<>]*/ ?\(?d[ *]?[A-Za-z(][\w)]*")


def unsupported(spelling: str) -> str | None:
    """The message for a word, command or sign, if it belongs to something that cannot be said."""
    return _MESSAGES.get(spelling) or _MESSAGES.get(spelling.lower() if spelling.isalpha() else "")


def unsupported_around(source: str, place: int) -> str | None:
    """The message for a fault in plain text that lies within something like dH/dq or sum_i x."""
    if any(found.start() <= place <= found.end() for found in _LEIBNIZ.finditer(source)):
        return DERIVATIVES
    found = _SUM.search(source)
    if not found or place < found.start():
        return None
    return _SUMS if found[1] in ("sum", "Sigma") else _MESSAGES["prod"]
