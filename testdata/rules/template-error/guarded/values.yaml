domain: example.org
