"""Other people's files, to a data file of entries.

| Step                 | Where                     | Gives                                        |
|----------------------|---------------------------|----------------------------------------------|
| Read the source      | `sources/`                | Records: trees of text, as the file has them |
| Shape the records    | `shapes/`, `prose/`       | Rows: flat columns that a person could read  |
| Choose the fields    | `columns`, `proposal`     | A field for each column                      |
| Fill the fields      | `drafting`, `naming`      | Drafts of entries                            |
| Write, and read back | `writing`, `read_back`    | The text of a data file                      |

`conversion` runs the first four steps, and `plan` the whole. Each step tells the `report`
what it changed, and `target` chooses and writes the files.

`tables/` imports roll tables and look-ups. Each import leaves a receipt (`receipts`), with which
`updates/` merges a changed source into the user's files. `editing/` changes those in place.
"""
