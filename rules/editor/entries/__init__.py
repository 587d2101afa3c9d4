"""Entries as the grid and the form show and change them.

fields     what a form has for each collection
values     a field's YAML as the form holds it, and back
written    where each entry stands in its file
merging    the least change to the YAML that gives a field its new value
changing   setting fields, and adding, copying and removing entries, each of which is read back
saving     merging a form with what its file has now
declaring  new fields and new collections
problems   which field each problem belongs beside
computed   what the fields come to, in a worker
"""
