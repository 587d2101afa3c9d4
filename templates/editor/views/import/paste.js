// Rows from a spreadsheet, which go through the same steps as a file.

import { post } from "../../api.js";
import { dialog, toast } from "../../dialogs.js";
import { addStyles, h } from "../../dom.js";
import { flush } from "../../drafts.js";
import { checkbox } from "./options.js";
import { added, ImportPlan } from "./plan.js";

/**
 * It settles with whether any were added. Rows with no headings are first taken to be in the
 * `order` of these fields, as the grid has them.
 */
export async function pasteRows(collection, text, order = []) {
  const keep = (has_headings) => post("import/paste", { collection, text, order, has_headings });
  const [source] = await Promise.all([keep(null), addStyles("import"), flush()]);
  const headings = checkbox("The first row has headings", source.has_headings, async (isOn) => {
    const other = await keep(isOn);
    await plan.read(other, other.asked);
  });
  const content = h("div", { class: "stack pasted" }, headings);
  const closed = dialog({
    title: "Paste rows",
    content,
    action: "Add",
    submit: () => plan.write(),
    isWide: true,
  });
  const button = content.closest("form").querySelector("[type=submit]");
  const plan = new ImportPlan(source, { into: collection, asked: source.asked }, button, {
    isPasted: true,
  });
  content.append(plan.element);
  const outline = await closed;
  if (outline) toast(added(outline));
  return Boolean(outline);
}
