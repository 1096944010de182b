"""Random templates with their values. A seed gives the same ones every time.

Expressions are built by type, so that most of them run, and now and then get an argument of the
wrong type on purpose. Nothing here depends on the clock, chance or the order of a Go map.
"""

import json
import random

from snippets import Snippet

WORDS = [
    *"a b ab Key HTTPServer v1.2.3 x-y_z 2xx é Ωm 中 true No null ~ 1 -7 0755 0x1F 1e3 1.50".split(),
    *"""1:30 2001-02-03 - --- : # , ' " \\ / ../ [ ] { } & * ! | > % @ < $1 . = ?""".split(),
    *[" ", " ", "  ", "\n", "\n", "\t", ": ", " #", "a long run of words ", "YQ=="],
]
RARE_WORDS = ["\r", "\x00", "\x1b", "😀", "\u00a0", "\u2028", "\ufeff"]
KEYS = ["a", "b", "c", "B", "k1", "k10", "k2", "x-y", "on", "1", "a b", "é"]
INTEGERS = [0, 0, 1, 1, 2, 3, 4, 5, 8, 13, -1, -3, 80]
FLOATS = [0.0, 1.0, 0.1, 1.5, -2.25, 1e-7, 123456.789, 1e6, 12345678.0, 1e21, 2.0**53]
REGEX_PIECES = r"""a b . \d \w \s \S \b ^ $ [a-c] [^a] [\w-.] [[:upper:]] \pL é \. (?i) (?m) (?s) - { ] \n
    (a|ab) (?:b|1) (?P<n>\w) (.)""".split()
REGEX_REPEATS = ["", "", "", "", "*", "+", "?", "*?", "+?", "{2}", "{0,2}", "|"]
URL_PIECES = "http: s3: // // / h u:p@ :80 ? # %41 %2 [::1] a.b é ; * @ + .. =".split()
LAYOUT_PIECES = "2006 06 01 1 Jan January 02 2 _2 002 Mon 15 03 04 05 PM MST Z07:00 -0700 .000 .99".split()
VERBS = "s s v v d d q t T x X f g e c U b o +v #v +d 5s -5s 05d .2f 8.3v .1s #x +q [1]v *d % z".split()

# By result type: a function and its parameters. A parameter names a method of Generator.
CALLS = {
    "string": """trim string; trimAll string string; trimPrefix string string; trimSuffix string string;
        upper string; lower string; title string; untitle string; swapcase string; snakecase string;
        kebabcase string; camelcase string; nospace string; initials string; repeat count string;
        substr count count string; trunc int string; abbrev int string; abbrevboth int int string;
        wrap int string; wrapWith int string string; indent count string; nindent count string;
        replace string string string; plural string string int; quote any; quote any any; squote any;
        cat any any any; toString any; join string list; b64enc string; b64dec string; b32enc string;
        b32dec string; sha1sum string; adler32sum string; base string; dir string; clean string;
        ext string; toYaml any; toYaml map; toYaml map; toYaml list; toYamlPretty any; toYamlPretty map;
        toJson any; toPrettyJson any; toRawJson any; toToml map; typeOf any; kindOf any; print any any;
        println any any; printf format any; printf format any any; printf format int any; html any;
        js any; urlquery any; regexFind regex string; regexReplaceAll regex string replacement;
        regexReplaceAllLiteral regex string string; regexQuoteMeta string; urlJoin url_parts;
        date layout instant; dateInZone layout instant zone; seq int int; seq int int int;
        toJson parsed; toString parsed; default string string; ternary string string bool; tpl word map""",
    "int": "len list; len string; len map; int small; atoi digits",
    "number": """add any any; sub any any; mul number number; div any number; mod any number; add1 any;
        max any any; min any any; int any; int64 any; float64 any; addf any any; subf number any;
        mulf number number; divf number number; maxf any any; minf any any; floor any; ceil any;
        round any int; toDecimal any""",
    "bool": """eq string string; eq int int; eq any any; eq any any any; ne any any; lt number number;
        le int number; gt string string; ge any any; not any; empty any; contains string string;
        hasPrefix string string; hasSuffix string string; hasKey map key; has any list; all any any;
        any any any; deepEqual any any; kindIs kind any; regexMatch regex string; isAbs string;
        semverCompare constraint version""",
    "list": """list; list any; list any any any; append list any; prepend list any; concat list list;
        rest list; initial list; reverse list; uniq list; compact list; without list any; until int;
        untilStep int int int; chunk size list; splitList string string; toStrings any; sortAlpha list;
        pluck key map map; regexFindAll regex string int; regexSplit regex string int""",
    "map": """dict; dict key any; dict key any key any; pick map key key; omit map key; set copy key any;
        unset copy key; merge copy copy; mergeOverwrite copy copy copy; urlParse url; fromYaml yaml;
        fromJson json; fromToml toml""",
    "any": """and any any; or any any; default any any; coalesce any any any; first list; last list;
        get map key; index map key; index list count; dig key any map; slice list count;
        split string string; splitn string int string""",
}
SIGNATURES = {kind: [call.split() for call in text.split(";")] for kind, text in CALLS.items()}
FIELDS = {"string": "s", "number": "n", "bool": "b", "list": "l", "map": "m"}


def quoted(text):
    return json.dumps(text, ensure_ascii=False).replace("\ufeff", "\\ufeff")


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.variables = []
        self.defines = 0
        self.prefix = ""

    def chance(self, probability):
        return self.random.random() < probability

    def several(self, make, most):
        return [make() for _ in range(self.random.randint(0, most))]

    def pieces(self, choices, most):
        return "".join(self.several(lambda: self.pick(choices), most))

    def data(self, kind=None, depth=2):
        kind = kind or self.pick(["nil", *FIELDS] if depth > 0 else ["string", "number", "bool"])
        return {
            "nil": lambda: None,
            "string": lambda: self.pieces(WORDS, self.pick([1, 3, 3, 20])),
            "number": lambda: self.pick(INTEGERS + FLOATS),
            "bool": lambda: self.chance(0.5),
            "list": lambda: self.several(lambda: self.data(depth=depth - 1), 3),
            "map": lambda: dict(self.several(lambda: self.entry(depth - 1), 4)),
        }[kind]()

    def entry(self, depth):
        """Helm 4 drops a null from a map of values, which is not what is under test."""
        value = self.data(depth=depth)
        return self.pick(KEYS), "" if value is None else value

    def constant(self, kind):
        if kind == "string":
            return quoted(self.data(kind) + (self.pick(RARE_WORDS) if self.chance(0.1) else ""))
        if kind == "int":
            return str(self.pick(INTEGERS))
        if kind in ("number", "bool"):
            return json.dumps(self.data(kind))
        return f"$.{FIELDS[kind]}"

    def argument(self, kind, depth):
        """One operand: a constant, a field, a variable or a call in parentheses."""
        if kind not in SIGNATURES:
            return getattr(self, f"a_{kind}")(depth)
        if self.chance(0.01):
            kind = "any"
        if kind == "any" and self.chance(0.25):
            return self.pick([".", "nil", "$.absent", "$.m.a", "$.m.b", "'a'", *self.variables])
        if kind == "any" and (depth <= 0 or self.chance(0.8)):
            kind = self.pick(["int", *FIELDS])
        if depth > 0 and (kind == "any" or self.chance(0.5)):
            return f"({self.pipeline(kind, depth - 1)})"
        return f"$.{FIELDS[kind]}" if kind in FIELDS and self.chance(0.3) else self.constant(kind)

    def pipeline(self, kind, depth):
        name, *parameters = self.pick(SIGNATURES[kind])
        arguments = [self.argument(parameter, depth) for parameter in parameters]
        if arguments and arguments[-1] != "nil" and self.chance(0.3):
            return " ".join([arguments[-1], "|", name, *arguments[:-1]])
        return " ".join([name, *arguments])

    def a_count(self, _):
        return str(self.pick([0, 0, 1, 1, 2, 3, 6]))

    def a_size(self, _):
        return str(self.pick([1, 2, 3]))

    def a_small(self, _):
        return self.pick(["2.9", '"3"', "true", "nil", '"x"'])

    def a_digits(self, _):
        return quoted(self.pieces("012-", 2))

    def a_key(self, _):
        return quoted(self.pick(KEYS))

    def a_word(self, _):
        return quoted(self.pick(["text", "{{ .a }}", "{{ .b | toJson }}", "{{- len . -}} "]))

    def a_kind(self, _):
        return quoted(self.pick(["string", "map", "slice", "float64", "int", "invalid"]))

    def a_copy(self, depth):
        return f"(deepCopy {self.argument('map', depth)})"

    def a_yaml(self, depth):
        return f"(toYaml {self.argument('map', depth)})"

    def a_json(self, depth):
        return f"(toJson {self.argument('map', depth)} | trunc {self.pick([999, 999, 3, 9])})"

    def a_toml(self, _):
        return "(toToml $.m)"

    def a_format(self, _):
        return quoted(
            "".join(f"%{self.pick(VERBS)}{self.pieces('|é', 1)}" for _ in "12"[: self.pick([1, 2])])
        )

    def a_regex(self, _):
        return quoted("".join(self.several(lambda: self.pick(REGEX_PIECES) + self.pick(REGEX_REPEATS), 3)))

    def a_replacement(self, _):
        return quoted(self.pieces(["$1", "${1}", "$n", "$0", "$", "x", "-", "$2"], 3))

    def a_url(self, _):
        return quoted(self.pieces(URL_PIECES, 6))

    def a_url_parts(self, depth):
        return f"(urlParse {self.a_url(depth)})"

    def a_layout(self, _):
        pieces = self.several(lambda: self.pick(LAYOUT_PIECES) + self.pick(" -:T"), 5)
        return quoted("".join(pieces))

    def a_parsed(self, depth):
        """A version or a time. Their private fields would show if they went just anywhere."""
        if self.chance(0.3):
            return f"(semver {self.a_version(depth)})"
        layout = self.a_layout(depth)
        written = f"dateInZone {layout} {self.a_instant(depth)} {self.a_zone(depth)}"
        return f"(toDate {layout} ({written}))"

    def a_instant(self, _):
        return str(self.random.randint(-(2**32), 2**33))

    def a_zone(self, _):
        return quoted(self.pick(["UTC", "Europe/Berlin", "America/St_Johns", "Australia/Sydney"]))

    def version(self, numbers):
        core = ".".join(self.pick(numbers) for _ in range(self.pick([1, 2, 3, 3])))
        return self.pick(["", "", "v"]) + core + self.pick(["", "", "", "-0", "-rc.1", "+k3s1"])

    def a_version(self, _):
        return quoted(self.version("012"))

    def a_constraint(self, _):
        operators = ["", "=", "!=", ">", ">=", ">= ", "<", "<=", "~", "^"]
        text = self.pick(operators) + self.version("001122x*")
        while self.chance(0.4):
            text += self.pick([" ", ", ", " || ", " - "]) + self.pick(operators) + self.version("012x")
        return quoted(text)

    def action(self, text):
        return self.pick(["{{ ", "{{ ", "{{", "{{- "]) + text + self.pick([" }}", " }}", "}}", " -}}"])

    def expression(self):
        return self.pipeline(self.pick([*SIGNATURES, "string", "string"]), self.pick([0, 1, 1, 2]))

    def block(self, depth, in_loop, declared=()):
        outer = self.variables
        self.variables = [*outer, *declared]
        text = "".join(self.statement(depth, in_loop) for _ in range(self.pick([1, 1, 2, 3])))
        self.variables = outer
        return text

    def branch(self, depth, in_loop):
        keyword = self.pick(["if", "with"])
        text = self.action(f"{keyword} {self.expression()}") + self.block(depth, in_loop)
        while self.chance(0.2):
            text += self.action(f"else {keyword} {self.expression()}") + self.block(depth, in_loop)
        return text + self.ending(depth, in_loop)

    def loop(self, depth, in_loop):
        names = self.pick([[], [f"$v{depth}"], [f"$k{depth}", f"$v{depth}"]])
        subject = self.argument(self.pick(["list", "list", "map", "map", "count"]), 1)
        header = f"range {', '.join(names)} := {subject}" if names else f"range {subject}"
        return self.action(header) + self.block(depth, True, names) + self.ending(depth, in_loop)

    def ending(self, depth, in_loop):
        otherwise = self.action("else") + self.block(depth, in_loop) if self.chance(0.4) else ""
        return otherwise + self.action("end")

    def assignment(self):
        if self.variables and self.chance(0.5):
            return self.action(f"{self.pick(self.variables)} = {self.expression()}")
        text = self.action(f"$x{len(self.variables) % 3} := {self.expression()}")
        self.variables.append(f"$x{len(self.variables) % 3}")
        return text

    def helper_call(self):
        name = quoted(f"{self.prefix}.{self.random.randrange(self.defines)}")
        return self.action(self.pick([f"template {name} $", f"include {name} $ | nindent 2"]))

    def statement(self, depth, in_loop):
        roll = self.random.random()
        if roll < 0.3 and depth > 0:
            return self.pick([self.branch, self.loop])(depth - 1, in_loop)
        if roll < 0.4:
            return self.pick(["text", " \n ", "a: ", "\t-", "{{/* note */}}", " {{- /* note */ -}} "])
        if roll < 0.5:
            return self.assignment()
        if roll < 0.55 and in_loop:
            return self.action(self.pick(["break", "continue"]))
        if roll < 0.6 and self.defines:
            return self.helper_call()
        if roll < 0.7:
            return self.action(self.pick([".", "$.absent", "$.m.a", "$.n", *self.variables]))
        return self.action(self.expression())

    def program(self):
        text = ""
        for _ in range(self.pick([0, 0, 1, 2])):
            name = quoted(f"{self.prefix}.{self.defines}")
            text += self.action(f"define {name}") + self.block(1, False) + self.action("end")
            self.defines += 1
        return text + self.block(2, False)

    def snippet(self, number):
        """Half are one expression, shown with its type; the others have control flow."""
        self.prefix, self.defines = f"helper{number}", 0
        values = {field: self.data(kind) for kind, field in FIELDS.items()}
        if self.chance(0.5):
            return Snippet(self.program(), values)
        return Snippet(f'{{{{ $r := {self.expression()} }}}}{{{{ printf "%T %v" $r $r }}}}', values)


def generate(seed, count):
    generator = Generator(seed)
    return [generator.snippet(number) for number in range(count)]
