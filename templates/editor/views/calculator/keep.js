// Keeping a chart as a table of the book.

import { get, post } from "../../api.js";
import { dialog } from "../../dialogs.js";
import { field, fill, firstInput, h, tick } from "../../dom.js";
import { toastWithUndo } from "../../header.js";
import { selectTab, showPage } from "../../pane.js";
import { currentRoute } from "../../router.js";
import { latestRevision, until } from "../../state.js";
import { store, stored } from "../../storage.js";

export async function keepAsTable(chart, question, usualTitle, isPlot) {
  const pages = await get("calculator/pages");
  const title = firstInput(usualTitle);
  const last = stored("calculator-page");
  const options = pages.map(({ path, title: name }) =>
    h("option", { value: path, selected: path === last }, name),
  );
  const page = h("select", {}, options);
  const headings = chart.formulas.map((value) => h("input", { value, required: true }));
  const plot = h("input", { type: "checkbox", checked: isPlot });
  const status = h("div", { role: "status", class: "hint" });
  const submit = () => {
    fill(status, "Working out the table…");
    return post("calculator/keep", {
      question,
      headings: headings.map((input) => input.value),
      title: title.value,
      page: page.value,
      has_plot: plot.checked,
    }).finally(() => fill(status));
  };
  const content = [
    field("Title", title),
    field("Page", page, "The table goes at its end. Its chances follow any change to the rules."),
    headings.map((input, at) => field(`Heading for ${chart.formulas[at]}`, input)),
    chart.plot ? tick("Draw a plot too", plot) : null,
    status,
  ];
  const address = await dialog({ title: "Keep as a table", content, action: "Keep", submit });
  if (!address) return;
  store("calculator-page", page.value);
  showPage(address);
  selectTab("page");
  await toastWithUndo(`The table is on the page "${page.selectedOptions[0].text}".`);
  // The page cannot be scrolled to the table until a build has put that there.
  const made = await latestRevision();
  await until((project) => project.problems_revision >= made && !project.is_building);
  if (currentRoute().view === "calculator") showPage(address);
}
