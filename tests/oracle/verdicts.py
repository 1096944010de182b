"""Asks preflight and the API server about the same objects."""

import json

from support import findings

# These say what the cluster lacks, not what is wrong with an object.
NOT_ABOUT_THE_OBJECT = {"missing-crd", "daemonset-zero-pods"}


def our_errors(objects, *args, before=()):
    """For each object, preflight's errors. One run judges all: an object is one line of JSON."""
    text = "".join(f"---\n{json.dumps(obj)}\n" for obj in [*before, *objects])
    errors = [[] for _ in objects]
    for finding in findings("lint", "-", *args, stdin=text):
        index = finding["line"] // 2 - 1 - len(before)
        if finding["severity"] == "error" and finding["rule"] not in NOT_ABOUT_THE_OBJECT:
            assert index >= 0, finding
            errors[index].append(f"{finding['rule']}: {finding['message']}")
    return errors
