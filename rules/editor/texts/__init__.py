"""The data files and the pages, edited as text.

merging     joins what was typed with what another program has saved meanwhile
outline     the files and what each holds, to jump to and for the preview to follow
vocabulary  the names that are completed and highlighted
"""
