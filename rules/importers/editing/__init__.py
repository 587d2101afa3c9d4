"""Changes values in a YAML file, and leaves all else in it as its author typed it.

`editor.Editor` gives `edits` of the text, going by the `spans` of its values, and `saving` turns
the result into bytes as the file had them.
"""
