// The queue of documents, the keys, and saving what a person has confirmed.

const $ = (id) => document.getElementById(id);
const items = [...document.querySelectorAll('script.item')].map((script) => JSON.parse(script.textContent));
let current = 0;
let zoom = 1;
let form;
let viewer;

function say(text, isWarning = false) {
  $('status').textContent = text;
  $('status').classList.toggle('warning', isWarning);
}

/** For each document that was touched: its draft, `isNothing`, `isConfirmed` and `isSaved`. */
const edits = items.map((item, index) => recall(storageKey(index)));
/** A row needs a text or a file, which an unreadable document lacks. */
const canSave = ({ row }) => Boolean(row.text.trim() || row.file);
const savable = items.filter(canSave).length;
const confirmed = () => [...items.keys()].filter((index) => edits[index]?.isConfirmed);

function record(index, edit) {
  edits[index] = edit;
  if (!keep(storageKey(index), edit)) say('This browser cannot keep your changes. Save before you leave the page.', true);
  showState(index);
  showProgress();
}

const edit = (isConfirmed) => record(current, { draft: form.draft, isNothing: $('nothing').checked, isConfirmed });

function showState(index) {
  const { isFailure, doubts, confidence, name } = items[index];
  const [className, state] =
    edits[index]?.isConfirmed ? ['confirmed', edits[index].isSaved ? '✓ Saved' : '✓ Confirmed']
    : edits[index] ? ['edited', 'Edited']
    : isFailure ? ['failed', 'Failed']
    : doubts ? ['flagged', `${doubts} to check`]
    : ['', ''];
  $('queue').children[index].firstChild.replaceChildren(
    element('span', { className: 'name', dir: 'auto' }, name),
    element('span', { className: `state ${className}` }, state),
    confidence === undefined ? '' : confidenceMeter(confidence));
}

function showProgress() {
  Object.assign($('progress'), { max: savable || 1, value: confirmed().length });
  $('count').textContent = `${confirmed().length} of ${savable} confirmed`;
}

function open(index) {
  const item = items[index];
  if (!item) return;
  const entry = $('queue').children[index].firstChild;
  Object.assign($('queue').children[current].firstChild, { ariaCurrent: null, tabIndex: -1 });
  Object.assign(entry, { ariaCurrent: 'true', tabIndex: 0 }).scrollIntoView({ block: 'nearest' });
  current = index;
  $('name').textContent = item.name;
  $('reasons').replaceChildren(...reasonItems(canSave(item) ? item.reasons : [...item.reasons, 'With no text, this cannot be saved.']));
  $('confirm').disabled = !canSave(item);
  $('values').classList.toggle('void', !canSave(item) && item.value === 'null');
  $('reasons').classList.toggle('failed', item.isFailure);
  $('nothing').checked = $('fields').hidden = edits[index]?.isNothing ?? false;
  $('as-text').hidden = !item.pages.some((each) => each.image && each.start < each.end);
  showPages();
  form = new Form($('fields'), edits[index]?.draft ?? draftOf(parseExact(item.value), rootSlot, ''), item.notes, {
    edited: () => edit(false),
    chosen: (pointer) => viewer.choose(pointer),
  });
  $('values').scrollTo(0, 0);
  if (!canSave(item)) entry.focus();
  else if ($('fields').hidden) $('nothing').focus();
  else form.focus();
}

function showPages() {
  viewer = new Viewer($('pages'), items[current], $('as-text').ariaPressed === 'true', (pointer) => form.focusOn(pointer));
}

/** The first document from here on that is not confirmed, going round. */
const nextOpen = (from) =>
  items.map((item, i) => (from + i) % items.length).find((index) => canSave(items[index]) && !edits[index]?.isConfirmed);

function confirm() {
  if (!canSave(items[current])) return open(nextOpen(current));
  if (!$('nothing').checked && !form.check()) {
    say('Correct the fields in red first.', true);
    return form.focus();
  }
  say(`Confirmed ${items[current].name}.`);
  edit(true);
  if (nextOpen(current) !== undefined) return open(nextOpen(current));
  say('All are confirmed. Save them now.');
  $('save').focus();
}

function save() {
  const lines = confirmed().map((index) => {
    const { draft, isNothing } = edits[index];
    return `${JSON.stringify({ ...items[index].row, expected: isNothing ? null : valueOf(draft, rootSlot, new Map()) })}\n`;
  });
  if (!lines.length) return say('Confirm a document first. Only confirmed ones are saved.', true);
  const href = URL.createObjectURL(new Blob(lines, { type: 'application/jsonl' }));
  element('a', { href, download: 'reviewed.jsonl' }).click();
  const left = edits.filter((each) => each && !each.isConfirmed).length;
  say(`Saved ${lines.length} to reviewed.jsonl.${left ? ` Left out ${left} edited but not confirmed.` : ''}`, left > 0);
  confirmed().forEach((index) => record(index, { ...edits[index], isSaved: true }));
}

function nextField(from) {
  const controls = [...$('fields').querySelectorAll('textarea, select'), $('confirm')];
  focusToReplace(controls[controls.indexOf(from) + 1]);
}

function actionOf({ key, code, ctrlKey, metaKey, altKey, shiftKey, isComposing, target }) {
  if (isComposing) return undefined;
  // A keyboard without Latin letters still has a key in the place of S.
  const isS = /^[a-z]$/i.test(key) ? key.toLowerCase() === 's' : code === 'KeyS';
  if ((ctrlKey || metaKey) && !altKey) return key === 'Enter' ? confirm : isS && save;
  const step = own({ ArrowDown: 1, ArrowUp: -1 }, key);
  if (altKey) return step && (() => open(current + step));
  return key === 'Enter' && !shiftKey && target.matches('textarea, select') && (() => nextField(target));
}

function listen() {
  const zoomBy = (step) => $('pages').style.setProperty('--zoom', (zoom = Math.min(Math.max(zoom + step, 0.5), 3)));
  $('zoom-in').onclick = () => zoomBy(0.25);
  $('zoom-out').onclick = () => zoomBy(-0.25);
  $('confirm').onclick = confirm;
  $('save').onclick = save;
  $('as-text').onclick = () => {
    $('as-text').ariaPressed = $('as-text').ariaPressed !== 'true';
    showPages();
  };
  $('nothing').onchange = () => {
    $('fields').hidden = $('nothing').checked;
    edit(false);
  };
  $('reset').onclick = () => {
    record(current, undefined);
    open(current);
  };
  addEventListener('keydown', (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not confirm documents unseen.
    if (!event.repeat || event.altKey) action();
  });
  // The same page in another tab.
  addEventListener('storage', ({ key }) => {
    const index = items.findIndex((item, i) => key === storageKey(i));
    if (index < 0) return;
    edits[index] = recall(key);
    showState(index);
    showProgress();
    if (index === current) open(index);
  });
}

document.title = $('title').textContent = `${page.name} review`;
say(items.length ? '' : 'There are no documents to review.');
$('queue').append(...items.map((item, index) => element('li', {}, element('button', { tabIndex: -1, onclick: () => open(index) }))));
items.forEach((item, index) => showState(index));
showProgress();
if (items.length) {
  document.body.classList.add('ready');
  listen();
  open(nextOpen(0) ?? 0);
}
