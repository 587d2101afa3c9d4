// What the format allows at a place in a data file, by its JSON Schema.

export const ITEM = Symbol("an item of a list");

const FORMULA = "text/x-formula";
const patterns = new Map();

/** `path` has the keys that lead to the place, with ITEM for each list on the way. */
export function allowedAt(root, path) {
  let shapes = expanded(root, root);
  for (const step of path) shapes = inside(shapes, step).flatMap((shape) => expanded(shape, root));
  const keys = shapes.flatMap((shape) => Object.entries(shape.properties ?? {}));
  return {
    isFormula: shapes.some((shape) => shape.contentMediaType === FORMULA),
    choices: shapes.flatMap((shape) => shape.examples ?? []),
    keys: new Map(keys.map(([name, { description }]) => [name, description])),
  };
}

/** A shape, and all that it may stand for. */
function expanded(shape, root) {
  const named = shape.$ref && root.definitions[shape.$ref.split("/").at(-1)];
  const parts = [named, shape.then, shape.else, ...(shape.allOf ?? []), ...(shape.anyOf ?? [])];
  return [shape, ...parts.filter(Boolean).flatMap((part) => expanded(part, root))];
}

function inside(shapes, step) {
  if (step === ITEM) return shapes.map((shape) => shape.items).filter(Boolean);
  const known = shapes
    .flatMap((shape) => Object.entries(shape.patternProperties ?? {}))
    .filter(([pattern]) => compiled(pattern).test(step))
    .map(([, shape]) => shape);
  return known.length ? known : shapes.map((shape) => shape.additionalProperties).filter(Boolean);
}

function compiled(pattern) {
  if (!patterns.has(pattern)) patterns.set(pattern, new RegExp(pattern));
  return patterns.get(pattern);
}
