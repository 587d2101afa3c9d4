// A picture that is dropped into a page, pasted there, or chosen.

import { upload } from "../../api.js";
import { h } from "../../dom.js";
import { pictureChooser, takePictures } from "../entries/picture.js";

/** Gives the button that chooses one. `path` is the page's. */
export function pictureButton(element, editor, path) {
  async function add(file) {
    const markdown = await upload("texts/picture", { page: path, name: file.name }, file);
    editor.addParagraph(markdown);
  }

  const chooser = pictureChooser(add);
  takePictures(element, add);
  return [
    h("button", { class: "quiet", onclick: () => chooser.click() }, "Add a picture"),
    chooser,
  ];
}
