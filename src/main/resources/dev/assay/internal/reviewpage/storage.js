// Keeping edits in the browser. All pages that are opened as files may share one storage.

const storageKey = (index) => `assay-review/${page.hash}/${index}`;

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it could. A full storage gives up what other review pages have already saved. */
function keep(key, edit) {
  const write = () => (edit ? localStorage.setItem(key, JSON.stringify(edit)) : localStorage.removeItem(key));
  const isSpare = (other) => other.startsWith('assay-review/') && !other.startsWith(storageKey('')) && recall(other)?.isSaved;
  try {
    try {
      write();
    } catch {
      Object.keys(localStorage).filter(isSpare).forEach((other) => localStorage.removeItem(other));
      write();
    }
    return true;
  } catch {
    return false;
  }
}
