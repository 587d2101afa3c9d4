// CodeMirror and AG Grid are large, so each is loaded when a view first needs it.

const load = (name) => import(`./libraries/${name}/index.js`);

export const codeMirror = () => load("codemirror");

export const agGrid = () => load("aggrid");
