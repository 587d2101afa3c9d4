// AG Grid is large, so it is loaded when a view first needs it.

// biome-ignore lint/correctness/noUnresolvedImports: the server finds it, in static.py
export const agGrid = () => import("./libraries/aggrid/index.js");
