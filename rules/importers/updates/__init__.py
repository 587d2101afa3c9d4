"""Importing again: a three-way merge of the last import, the source now, and the user's files.

| Module         | Job                                                           |
|----------------|---------------------------------------------------------------|
| `typed`        | Finds each entry or table in the user's files                 |
| `matching`     | Tells which is which, though either side has renamed it       |
| `moves`        | Follows a note that has become a field, or a field's new name |
| `sources`      | Reads the source again, as entries or as tables               |
| `entries`      | Adds, removes and renames whole entries                       |
| `merging`      | Merges one entry, value by value                              |
| `changes`      | Makes each change, or records it as a conflict                |
| `plan`         | Runs these, edits the files and reads them back               |

Throughout, `mine` is the user's version of something, as in `--prefer mine`.
"""
