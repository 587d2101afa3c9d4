// A field's value is text, a list of words, a list of items, or null if it is left out.

export const isSame = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

export const holdsWords = (field) => ["tags", "choices", "entries"].includes(field.kind);

export const holdsItems = (field) => ["list", "notes"].includes(field.kind);

/** What an entry has for a field that it leaves out. */
export const fallbackOf = (field, entry) => entry?.inherited[field.key] ?? field.default;

/** True or false; or undefined if the text is neither, as a formula is. */
export function truthOf(text) {
  if (/^(true|yes|on)$/i.test(text)) return true;
  return /^(false|no|off)$/i.test(text) ? false : undefined;
}

/** A value on one line. */
export function textOf(field, value) {
  if (!Array.isArray(value)) {
    const truth = field.kind === "switch" ? truthOf(value) : undefined;
    return truth === undefined ? (value ?? "") : truth ? "Yes" : "No";
  }
  if (holdsWords(field)) return value.join(", ");
  return value.map((item) => itemText(field.fields, item)).join("; ");
}

function itemText(fields, { name, ...rest }) {
  const details = fields
    .filter(({ key }) => key in rest)
    .map((each) => {
      const isOn = each.kind === "switch" && truthOf(rest[each.key]);
      return isOn ? each.label : textOf(each, rest[each.key]);
    });
  return [name, details.join(", ")].filter(Boolean).join(": ");
}
