// A picture that is dropped into a page, pasted there, or chosen.

import { upload } from "../../api.js";
import { h } from "../../dom.js";
import { takePictures } from "../entries/picture.js";

/** Gives the button that chooses one. `path` is the page's. */
export function pictureButton(element, editor, path) {
  async function add(file) {
    const markdown = await upload("texts/picture", { page: path, name: file.name }, file);
    editor.addParagraph(markdown);
  }

  const chooser = h("input", {
    type: "file",
    accept: ".png,.jpg,.jpeg,.gif,.svg,.webp",
    hidden: true,
    onchange: () => {
      const [file] = chooser.files;
      chooser.value = "";
      return file && add(file);
    },
  });
  takePictures(element, add);
  return [
    h("button", { class: "quiet", onclick: () => chooser.click() }, "Add a picture"),
    chooser,
  ];
}
