// A collection as a grid, or one of its entries as a form.
//
//   listing    keeps what the server has up to date        saver     sends what is typed
//   grid       the collection, with `columns`              form      one entry, with a `field` each
//   controls   what each kind of field is typed in         actions   add, copy, rename and delete
//   declaring  a new field, or a new collection

import { openForm } from "./entries/form.js";
import { openGrid } from "./entries/grid.js";

export function open(element, { parts: [collection = "creatures", name], query }, signal) {
  if (name === undefined) return openGrid(element, collection, signal);
  return openForm(element, { collection, name, focus: query.get("field") }, signal);
}
