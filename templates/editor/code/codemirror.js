// CodeMirror is large, so only the views that need it import this.

// biome-ignore lint/correctness/noUnresolvedImports: the server finds it, in static.py
export * from "../libraries/codemirror/index.js";
