"""Slip a line or a block of a sound file, and fix it: the file means what it meant, or is untouched."""

import random

import yaml
from support import run, write

WORKLOAD = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  labels:
    app: shop
    tier: web
  namespace: prod
spec:
  replicas: 2
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
      annotations:
        example.com/scrape: "true"
    spec:
      nodeSelector:
        disk: ssd
      priorityClassName: high
      containers:
        - name: shop
          image: example.com/shop:1
          env:
            - name: MODE
              value: fast
            - name: NODE
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          ports:
            - name: http
              containerPort: 8080
          readinessProbe:
            httpGet:
              path: /ready
              port: http
            periodSeconds: 5
          resources:
            limits:
              memory: 128Mi
            requests:
              cpu: 50m
          volumeMounts:
            - name: config
              mountPath: /etc/shop
      volumes:
        - name: config
          configMap:
            name: shop
"""
POLICY = """\
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: shop
spec:
  podSelector:
    matchLabels:
      app: shop
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app: front
    ports:
    - port: 8080
      protocol: TCP
  - ports:
    - port: 9100
"""
SETTINGS = """\
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  app.yaml: |
    server:
      port: 8080
    debug: false
  timeout: 5s
"""
NO_SCHEMA = """\
apiVersion: example.com/v1
kind: Widget
metadata:
  name: shop
spec:
  storage:
    size: 1Gi
    backup:
      enabled: true
      keep: 3
    class: fast
  routes:
    - path: /
      retry:
        attempts: 2
      weight: 1
  paused: false
"""
SEED = 12


def indent_of(line):
    return len(line) - len(line.lstrip(" "))


def block_end(lines, first):
    """Past the lines that `first` holds. A list may stand at the column of its key."""
    depth, is_key = indent_of(lines[first]), lines[first].endswith(":")
    holds_items = is_key and not lines[first].lstrip().startswith("- ")
    for end in range(first + 1, len(lines)):
        is_own_item = holds_items and lines[end].startswith(" " * depth + "- ")
        if indent_of(lines[end]) <= depth and not is_own_item:
            return end
    return len(lines)


def meaning(text):
    try:
        return yaml.load(text, yaml.CSafeLoader)
    except yaml.YAMLError:
        return None


def slip(text, dice):
    """The text with one line or block moved, so that it no longer means the same."""
    lines, sound = text.splitlines(), meaning(text)
    while True:
        first = dice.randrange(1, len(lines))
        end = dice.choice([first + 1, block_end(lines, first)])
        columns = dice.choice([-4, -2, -2, -1, 1, 2, 2, 4])
        if indent_of(lines[first]) + columns < 0:
            continue
        moved = [" " * (indent_of(line) + columns) + line.lstrip(" ") for line in lines[first:end]]
        slipped = "\n".join([*lines[:first], *moved, *lines[end:], ""])
        if meaning(slipped) != sound:
            return slipped


def fix_slips(folder, originals, dice):
    """For each original: what the slip made of it, and what --fix made of that."""
    slips = [slip(text, dice) for text in originals]
    write(folder, {f"{n}.yaml": text for n, text in enumerate(slips)})
    run("lint", ".", "--fix", cwd=folder, timeout=300)
    return [(text, (folder / f"{n}.yaml").read_text()) for n, text in enumerate(slips)]


def share_restored(folder, files, count):
    """Fails if any file comes to mean something else."""
    dice = random.Random(SEED)
    originals = dice.choices(files, weights=[text.count("\n") for text in files], k=count)
    restored = 0
    for original, (slipped, fixed) in zip(originals, fix_slips(folder, originals, dice), strict=True):
        if fixed != slipped:
            assert meaning(fixed) == meaning(original), f"--fix made\n{fixed}\nout of\n{slipped}"
            restored += 1
    return restored / count


def test_most_slips_are_restored_and_none_changes_the_meaning(tmp_path):
    assert share_restored(tmp_path, [WORKLOAD, POLICY], 300) > 0.8


def test_with_no_schema_a_slip_is_restored_or_left_alone(tmp_path):
    """Many of these parse, and most others have two sound readings."""
    assert share_restored(tmp_path, [SETTINGS, NO_SCHEMA], 200) > 0.2
