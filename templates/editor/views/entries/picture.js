// An entry's picture: shown, chosen, dropped in or taken away.

import { routeUrl, upload } from "../../api.js";
import { h } from "../../dom.js";
import { flush } from "../../drafts.js";

export async function givePicture(collection, name, file) {
  await flush();
  await upload("entries/picture", { collection, name }, file);
}

export function pictureControl({ value, fallback, onChange, collection, name }) {
  const path = value ?? fallback;
  const chooser = pictureChooser((file) => givePicture(collection, name, file));
  const src = routeUrl("entries/picture", { collection, name, path });
  const image =
    path && h("img", { src, alt: `The picture of ${name}`, onerror: () => image.remove() });
  const element = h(
    "div",
    { class: "picture", role: "group" },
    image,
    h("p", { class: "hint grow" }, path ?? "Drop a picture here."),
    h("button", { onclick: () => chooser.click() }, path ? "Choose another…" : "Choose a picture…"),
    value && h("button", { onclick: () => onChange(null, { redraw: true }) }, "Remove"),
    chooser,
  );
  return { element };
}

/** An unseen input. Clicking it asks for a picture, which goes to `take`. */
export function pictureChooser(take) {
  const chooser = h("input", {
    type: "file",
    accept: ".png,.jpg,.jpeg,.gif,.svg,.webp",
    hidden: true,
    onchange: () => {
      const [file] = chooser.files;
      chooser.value = ""; // so that the same file can be chosen again
      return file && take(file);
    },
  });
  return chooser;
}

/** A file that is dropped on `element`, or pasted there, goes to `take`. */
export function takePictures(element, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  element.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  element.addEventListener("paste", ({ clipboardData: { files, types } }) => {
    // A word processor copies text along with a picture of it.
    if (files.length && !types.includes("text/plain")) take(files[0]);
  });
}
