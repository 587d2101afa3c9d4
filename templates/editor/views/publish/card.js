// One entry's card, as a PDF.

import { post } from "../../api.js";
import { dialog } from "../../dialogs.js";
import { addStyles, fill, h } from "../../dom.js";
import { flush } from "../../drafts.js";
import { problemNotice } from "../../problems.js";
import { resultLinks } from "./results.js";

export async function printCard(collection, name) {
  await addStyles("publish");
  const content = h(
    "div",
    { class: "stack printed-card", "aria-live": "polite" },
    h("progress", { "aria-label": "Making the card" }),
  );
  const closed = dialog({ title: `A card for ${name}`, content });
  try {
    await flush();
    const { result, picture } = await post("publish/card", { collection, name });
    const links = resultLinks(result, name, "Open to print");
    links[0].classList.add("primary");
    fill(
      content,
      h("img", { src: picture, alt: `The card for ${name}` }),
      h("p", { class: "hint" }, "Print it at actual size, and cut along the marks."),
      h("div", { class: "row" }, links),
    );
    links[0].focus();
  } catch (error) {
    fill(content, problemNotice(error));
  }
  await closed;
}
