"""MathML on one line, written so that neighbouring numbers stay apart."""

from lxml.etree import _Element as Element

from litsift.articles.typography import exponent, lowered, raised

_SILENT = frozenset({"annotation", "annotation-xml", "mphantom"})
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))


def local_name(element: Element) -> str:
    """The tag without its namespace, or without a prefix that the file never declared."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def math_text(element: Element) -> str:
    """`<msup><mn>10</mn><mn>-3</mn></msup>` gives "10⁻³", and a fraction gives "1/2"."""
    name = local_name(element)
    if name in _SILENT:
        return ""
    if not len(element):
        text = (element.text or "").translate(_INVISIBLE_OPERATORS)
        return " " if name == "mspace" else text if name == "mtext" else text.strip()
    parts = [math_text(child) for child in element]
    match name, parts:
        case "msup", [base, power]:
            return base + exponent(power)
        case "msub", [base, index]:
            return base + lowered(index)
        case "msubsup", [base, index, power]:
            return base + lowered(index) + exponent(power)
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{_grouped(base)}"
        case "mfenced", _:
            inside = element.get("separators", ",")[:1].join(parts)
            return element.get("open", "(") + inside + element.get("close", ")")
    return _joined(element, parts, " " if name in ("mtable", "mtr") else "")


def _joined(element: Element, parts: list[str], separator: str) -> str:
    """Some converters give each digit an `mn` of its own; any other two numbers stay apart."""
    pieces: list[str] = []
    after_number = False
    for child, part in zip(element, parts, strict=True):
        is_number = local_name(child) == "mn"
        meets_digit = pieces and pieces[-1][-1:].isdecimal() and part[:1].isdecimal()
        pieces.append(" " + part if meets_digit and not (is_number and after_number) else part)
        after_number = is_number
    return separator.join(pieces)


def _grouped(term: str) -> str:
    return term if term.replace(".", "").isalnum() else f"({term})"
