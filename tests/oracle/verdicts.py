"""Has preflight judge many objects in one run: each is one line of JSON."""

import json

from support import findings

# These say what the cluster lacks, or what two objects both want, not what is wrong with an object.
NOT_ABOUT_THE_OBJECT = {"missing-crd", "daemonset-zero-pods", "unschedulable-pod", "service-conflict"}


def as_stream(objects):
    return "".join(f"---\n{json.dumps(obj)}\n" for obj in objects)


def by_object(found, count):
    """Sorts the findings about a stream into one list for each of its objects."""
    lists = [[] for _ in range(count)]
    for finding in found:
        lists[finding["line"] // 2 - 1].append(finding)
    return lists


def our_errors(objects, before=()):
    """For each object, the errors in words. The objects `before` them provide CRDs."""
    errors = [
        finding
        for finding in findings("lint", "-", stdin=as_stream([*before, *objects]))
        if finding["severity"] == "error" and finding["rule"] not in NOT_ABOUT_THE_OBJECT
    ]
    lists = by_object(errors, len(before) + len(objects))[len(before) :]
    return [[f"{error['rule']}: {error['message']}" for error in own] for own in lists]
