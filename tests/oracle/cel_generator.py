"""Random, well-typed CEL expressions over the fields of `self` that SCHEMA describes."""

import json
import re

WORDS = ["", "a", "ab", "a,b", "héllo", " x ", "web-1", "Web.1", "web-", "10", "-3", "1.5", "true"]
TEXTS = {
    "string": WORDS,
    "address": ["10.0.0.1", "127.0.0.1", "::1", "fe80::1", "224.0.0.5", "2001:DB8::1", "1.2.3", "01.2.3.4"],
    "range": ["10.0.0.0/8", "10.1.2.3/16", "0.0.0.0/0", "fe80::/10", "10.0.0.0/33", "::1"],
    "link": ["https://a.example/x?k=1&k=2", "http://[::1]:80/a b#c", "/p%2Fq", "//h/p", "a:b", "a/b", "http://h:x"],
    "amount": ["1", "500m", "1Gi", "1024Mi", "2k", "-1", "1e3", "0.5", "1x", "+3"],
    "release": ["1.2.3", "1.10.0", "1.2.3-rc.1", "1.2.3-01", "v1.2", "1.2.3+b", "01.2.3"],
}  # fmt: skip
FORMATS = """dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix
qualifiedName labelValue uri uuid byte date datetime""".split()

SHORT = {"type": "string", "maxLength": 40}
INTEGER = {"type": "integer"}
PORT = {
    "type": "object",
    "required": ["name"],
    "properties": {"name": SHORT, "port": {**INTEGER, "default": 80}},
}
PORTS = {
    "type": "array",
    "maxItems": 4,
    "items": PORT,
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["name"],
}
SET = {"type": "array", "maxItems": 4, "items": INTEGER, "x-kubernetes-list-type": "set"}
SCHEMA = {
    **{name: SHORT for name in TEXTS},
    "count": INTEGER,
    "preset": {**INTEGER, "default": 3},
    "maybe": {**INTEGER, "nullable": True},
    "ratio": {"type": "number"},
    "max-age": {**SHORT, "format": "duration"},
    "since": {**SHORT, "format": "date-time"},
    "day": {**SHORT, "format": "date"},
    "blob": {**SHORT, "format": "byte"},
    "namespace": SHORT,
    "target": {"x-kubernetes-int-or-string": True},
    "numbers": {"type": "array", "maxItems": 4, "items": INTEGER},
    "set": SET,
    "other": SET,
    "ports": PORTS,
    "spare": PORTS,
    "labels": {"type": "object", "maxProperties": 3, "additionalProperties": SHORT},
}

# For each type, the ways to make one; <type> stands for an expression. The first few are leaves.
GRAMMAR = {
    "int": (6, """self.count | self.preset | 0 | 2 | -1 | 9223372036854775807 | self.maybe
        | (<int> + <int>) | (<int> - <int>) | (<int> * <int>) | (<int> / <int>) | (<int> % <int>)
        | size(<string>) | size(<list>) | size(self.blob) | int(<string>) | int(<double>) | <list>[<int>]
        | <list>.sum() | <list>.max() | <list>.indexOf(<int>) | <string>.indexOf(<string>)
        | <string>.lastIndexOf(<string>) | <string>.indexOf(<string>, <int>)
        | <string>.lastIndexOf(<string>, <int>) | <optional>.orValue(<int>) | <optional>.value()
        | (<bool> ? <int> : <int>) | <duration>.getMinutes() | <time>.getDayOfYear() | <time>.getHours('+05:30')
        | <quantity>.compareTo(<quantity>) | cidr(<range>).prefixLength() | semver(<release>, true).minor()
        | size(url(<link>).getQuery()) | size(self.ports + self.spare) | size(<string>.split(<string>, <int>))"""),
    "double": (3, "self.ratio | 0.5 | -2.0 | double(<int>) | (<double> / <double>) | (<double> * <double>) | double(<string>)"),
    "string": (3, """self.string | self.__namespace__ | <word> | <word> | self.labels['a']
        | <string>.lowerAscii() | <string>.upperAscii() | <string>.trim() | <string>.charAt(<int>)
        | <string>.substring(<int>) | <string>.substring(<int>, <int>) | <word>.replace(<word>, <word>, <int>)
        | (<word> + <string>) | <string>.find('[a-z]+') | url(<link>).getHost() | url(<link>).getPort()
        | url(<link>).getEscapedPath() | self.labels[?'b'].orValue(<word>)"""),
    "list": (3, """self.numbers | self.set | [1, 2, 1] | [<int>, <int>] | [?<optional>] | (<list> + <list>)
        | <list>.filter(x, x > <int>) | <list>.map(x, x * <int>) | self.ports.map(p, p.port)
        | <list>.transformList(i, v, i > 0, v + i) | (self.set + self.other)"""),
    "optional": (2, "self.?count | self.?maybe | <list>[?<int>] | optional.ofNonZeroValue(<int>) | <optional>.or(<optional>) | <optional>.optMap(x, x + <int>)"),
    "duration": (2, "self.max__dash__age | duration('90s') | (<duration> + <duration>) | (<time> - <time>)"),
    "time": (3, "self.since | self.day | timestamp('2024-02-28T23:00:00Z') | (<time> + <duration>) | (<time> - <duration>)"),
    "quantity": (1, "quantity(<amount>) | <quantity>.add(<quantity>) | <quantity>.sub(2)"),
    "bool": (4, """has(self.count) | has(self.maybe) | has(self.labels.a) | (self.set == self.other)
        | (self.ports == self.spare) | (self.target == 80) | (self.target > 0) | (type(self.target) == string)
        | (<bool> && <bool>) | (<bool> OR <bool>) | !(<bool>) | (<int> == <int>) | (<int> < <int>) | (<int> >= <double>)
        | (<int> > 0) | (<int> % 2 == 0) | (<string> < <string>) | (<string> == <string>) | (size(<string>) > 1)
        | (<list> == <list>) | (<int> in <list>) | (<word> in self.labels) | <string>.contains(<string>)
        | <string>.matches('^[a-z]*$') | <list>.all(x, x > <int>) | <list>.exists(x, 2 / x == <int>)
        | <list>.exists_one(x, x == <int>) | self.labels.all(k, v, k < v) | <list>.isSorted()
        | sets.contains(<list>, <list>) | sets.intersects(<list>, <list>) | <optional>.hasValue()
        | (<duration> < <duration>) | (<time> < <time>) | isURL(<link>) | isIP(<address>) | isCIDR(<range>)
        | ip(<address>).isGlobalUnicast() | ip.isCanonical(<address>) | cidr(<range>).containsIP(<address>)
        | cidr(<range>).containsCIDR(<range>) | isQuantity(<amount>) | <quantity>.isGreaterThan(<quantity>)
        | isSemver(<release>) | semver(<release>).isLessThan(semver(<release>, true))
        | format.<format>().validate(<string>).hasValue()"""),
}  # fmt: skip


def expression(rng, kind="bool", depth=3):
    if kind == "format":
        return rng.choice(FORMATS)
    if kind == "word":
        return json.dumps(rng.choice(WORDS), ensure_ascii=False)
    if kind not in GRAMMAR:
        return rng.choice([f"self.{kind}", json.dumps(rng.choice(TEXTS[kind]))])
    leaves, text = GRAMMAR[kind]
    ways = [way.strip() for way in text.split("|")]
    way = rng.choice(ways if depth > 0 else ways[:leaves]).replace(" OR ", " || ")
    return re.sub(r"<(\w+)>", lambda found: expression(rng, found[1], depth - 1), way)


def value(rng):
    """A value for `self`. Now and then a field is left out."""

    def numbers():
        return rng.sample([0, 1, 2], rng.randint(0, 3))

    def ports():
        names = rng.sample(["a", "b"], rng.randint(1, 2))
        return [{"name": name, **rng.choice([{}, {"port": 80}, {"port": 1}])} for name in names]

    fields = {
        **{name: rng.choice(texts) for name, texts in TEXTS.items()},
        "count": rng.choice([0, 1, 3, -7]),
        "preset": rng.choice([None, 1]),
        "maybe": rng.choice([None, 2]),
        "ratio": rng.choice([0, 2, 0.25]),
        "max-age": rng.choice(["1m30s", "36h", "1.5s"]),
        "since": rng.choice(["2024-02-29T00:30:00+01:00", "1999-12-31T23:59:59.5Z"]),
        "day": "2024-03-01",
        "blob": rng.choice(["YQ==", "YWJj"]),
        "namespace": rng.choice(WORDS),
        "target": rng.choice([80, 0, "http"]),
        "numbers": numbers() + numbers()[:1],
        "set": numbers(),
        "other": numbers(),
        "ports": ports(),
        "spare": ports(),
        "labels": {key: rng.choice(WORDS) for key in rng.sample("abc", 2)},
    }
    return {name: field for name, field in fields.items() if rng.random() > 0.05}
