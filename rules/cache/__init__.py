"""What is kept from one run to the next, in a project's `.srdgen/cache/`.

- `store.py` has bytes by key, a file for each.
- `shelf.py` has many small records in one of those files.
- `memo.py` remembers what pure functions gave, in memory or on a shelf.
- `codec.py` turns our frozen values into bytes and back, and makes keys from them.
- `signing.py` tells our own files from damaged, outdated or foreign ones.
"""
