// Files that are chosen or dropped, each with its `path` among them, and sending them to the server.

import { upload } from "../../api.js";

const MOST_FILES = 25_000;
const MOST_MEGABYTES = 10;
const AT_ONCE = 4;
const SEVERAL = "files"; // the folder for those that were chosen together
const IN_A_FOLDER = /\.(md|markdown|txt|csv|tsv|xls[xm]|jsonl?|db|ya?ml|png|jpe?g|gif|svg|webp)$/i;

export const chosen = (input) =>
  [...input.files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));

export async function dropped(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.length ? (await Promise.all(entries.map(filesIn))).flat() : chosen(transfer);
}

/** It settles with the source: the `batch` that they are kept in, and its `name` there. */
export async function send(files, onSent, signal) {
  const tops = new Set(files.map(({ path }) => path.split("/")[0]));
  const name = tops.size > 1 ? SEVERAL : [...tops][0];
  const isOneFile = files[0].path === name && files.length === 1;
  const waiting = isOneFile ? [...files] : files.filter(isWorthSending);
  checkLimits(waiting);
  const batch = crypto.randomUUID().replaceAll("-", "").slice(0, 12);
  const sendSome = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const path = tops.size > 1 ? `${SEVERAL}/${next.path}` : next.path;
      await upload("import/upload", { batch, name: path }, next.file, signal);
      onSent();
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, sendSome));
  return { batch, name };
}

const isWorthSending = ({ path }) => IN_A_FOLDER.test(path) && !path.includes("/.");

function checkLimits(files) {
  const large = files.find(({ file }) => file.size > MOST_MEGABYTES * 2 ** 20);
  if (large) throw new Error(`"${large.path}" is over the limit of ${MOST_MEGABYTES} MB.`);
  if (!files.length) throw new Error("There are no spreadsheets, notes or data files in this.");
  if (files.length > MOST_FILES) throw new Error("This has too many files. Choose a part of it.");
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => entry.file(done, fail));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return found.flat();
    const visible = some.filter((each) => !each.name.startsWith("."));
    found.push(...(await Promise.all(visible.map(filesIn))));
  }
}
