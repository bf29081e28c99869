// The fields of one document.

/** Strings among the children become text, never markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function focusToReplace(control) {
  control?.focus();
  control?.select?.();
}

/** unitPrice and UNIT_PRICE both read "Unit price". */
function inWords(name) {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replaceAll('_', ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const reasonItems = (reasons = []) => reasons.map((reason) => element('li', { dir: 'auto' }, reason));

function confidenceMeter(score) {
  const meter = element('meter', { value: score, low: 0.5, high: 0.8, optimum: 1, ariaLabel: 'Confidence' });
  return element('span', { className: score < meter.low ? 'confidence low' : 'confidence', title: 'Confidence, from 0 to 1' }, meter, score.toFixed(2));
}

class Form {
  /** For each node: its field, the first control in it, and the lines under it. */
  #views = new Map();

  /** The listener is told of each `edited()`, and of the pointer that is `chosen(pointer)`. */
  constructor(host, draft, notes, listener) {
    Object.assign(this, { host, draft, notes, listener });
    this.#draw();
  }

  #draw() {
    this.#views.clear();
    this.host.replaceChildren(this.#field(this.draft, rootSlot, page.name));
    this.check();
  }

  /** Shows what is wrong and what was changed, and says whether all is well. */
  check() {
    const problems = new Map();
    valueOf(this.draft, rootSlot, problems);
    for (const [node, { field, control, remark }] of this.#views) {
      const isChanged = node.pointer !== undefined && (node.text ?? '') !== (node.was ?? '');
      const text = problems.get(node) ?? (isChanged ? `Was ${node.was ? `“\u2068${node.was}\u2069”` : 'empty'}` : '');
      if (remark.textContent !== text) remark.textContent = text;
      field.classList.toggle('changed', isChanged);
      field.classList.toggle('invalid', problems.has(node));
      if (control) control.ariaInvalid = problems.has(node);
    }
    return problems.size === 0;
  }

  /** Goes to the first field that is wrong, or else doubted, or else there. */
  focus() {
    const field = this.host.querySelector('.invalid') ?? this.host.querySelector('.doubted') ?? this.host;
    focusToReplace(field.querySelector('textarea, select, .add'));
  }

  focusOn(pointer) {
    focusToReplace([...this.#views].find(([node]) => node.pointer === pointer)?.[1].control);
  }

  #field(node, slot, name, ...extras) {
    const variant = slot.variants[node.variant];
    const notes = own(this.notes, node.pointer) ?? {};
    const id = `field-${this.#views.size}`;
    const view = { remark: element('p', { className: 'remark', ariaLive: 'polite' }) };
    this.#views.set(node, view);

    const hasKinds = slot.variants.length > 1 || (isContainer(slot.variants[0]) && mayBeEmpty(slot));
    const kinds = hasKinds && this.#kinds(node, slot, name);
    const input = variant && !isContainer(variant) && this.#input(variant, node.text, (text) => (node.text = text));
    const reasons = element('ul', { className: 'reasons' }, ...reasonItems(notes.reasons));
    const isUnplaced = input && node.was && !choicesOf(variant) && notes.start === undefined && !notes.reasons;
    const hint = notes.hint ?? (isUnplaced && 'Not found in the document.');
    const under = element('div', { id: `${id}-notes` }, view.remark, reasons, hint && element('p', { className: 'hint' }, hint));
    const label = element(input ? 'label' : 'span', { className: 'name', id: `${id}-name`, dir: 'auto' }, name);
    const head = element('div', { className: 'head', title: (variant ?? slot.variants[0]).description ?? '' },
      label, notes.confidence !== undefined && confidenceMeter(notes.confidence), ...extras);
    const children = node.children && this.#children(node, variant);

    view.field = element('div', { className: `field ${variant?.type ?? ''}` }, head, kinds, input, under, children);
    view.field.classList.toggle('long', node.was?.length > 24);
    view.field.classList.toggle('doubted', reasons.hasChildNodes());
    view.control = input || kinds;
    if (children) Object.assign(view.field, { role: 'group', ariaLabel: name });
    if (input) {
      input.id = label.htmlFor = id;
      input.ariaRequired = !mayBeEmpty(slot);
    }
    for (const control of [kinds, input].filter(Boolean)) {
      control.setAttribute('aria-describedby', under.id);
      control.addEventListener('focus', () => this.listener.chosen(node.pointer));
    }
    return view.field;
  }

  #input(variant, text, set) {
    const choices = choicesOf(variant)?.filter((choice) => choice !== null).map(textOf);
    const labelOf = (choice) => (variant.type === 'boolean' && own({ true: 'Yes', false: 'No' }, choice)) || choice || '–';
    const input = choices
      ? element('select', {}, ...[...new Set(['', ...choices, text])].map((choice) => new Option(labelOf(choice), choice)))
      : element('textarea', {
          rows: text.split('\n').length, dir: 'auto', spellcheck: false, placeholder: variant.format === 'date' ? 'YYYY-MM-DD' : '',
        });
    input.value = text;
    input.addEventListener('input', () => {
      set(input.value);
      this.check();
      this.listener.edited();
    });
    return input;
  }

  /** Chooses among the variants of a union, or between an optional object and none. */
  #kinds(node, slot, name) {
    const labels = slot.variants.map((variant) =>
      textOf(tagsOf(variant)[0]?.[1].const ?? variant.title ?? variant.const ?? (slot.variants.length > 1 ? variant.type ?? 'Other' : 'Given')));
    const select = element('select', { ariaLabel: `${name}: kind` }, ...['–', ...labels].map((label) => new Option(label)));
    select.selectedIndex = node.variant + 1;
    select.addEventListener('input', () => {
      // What was there is kept, so that passing over a kind with the arrow keys loses nothing.
      const { variant, text, was, children } = node;
      node.others = { ...node.others, [variant]: { variant, text, was, children } };
      const next = node.others[select.selectedIndex - 1] ?? draftOf(undefined, slot, undefined, select.selectedIndex - 1);
      Object.assign(node, { variant: next.variant, text: next.text, was: next.was, children: next.children });
      this.#reshaped(node, 'select');
    });
    return select;
  }

  #children(node, variant) {
    const tags = tagsOf(variant).map(([key]) => key).filter((key) => childSlot(variant, { key }).isRequired);
    const fields = node.children.map((child, i) => {
      const slot = childSlot(variant, child);
      if (child.key !== undefined && !child.isEntry) {
        return !(tags.includes(child.key) && !parseText(child.text, slot.variants[0]).problem) && this.#field(child, slot, inWords(child.key));
      }
      const remove = element('button', { className: 'remove', ariaLabel: `Remove row ${i + 1}` }, 'Remove');
      remove.addEventListener('click', () => {
        node.children.splice(i, 1);
        this.#reshaped(node, ':scope > .children > .add');
      });
      const row = this.#field(child, slot, `Row ${i + 1}`, remove);
      if (child.isEntry) {
        const key = this.#input(keyVariant(variant), child.key, (text) => (child.key = text));
        row.firstChild.after(Object.assign(key, { ariaLabel: `Name of row ${i + 1}`, className: 'key' }));
      }
      row.classList.add('row');
      return row;
    });
    const canGrow = variant.type === 'array' || (variant.additionalProperties ?? !variant.properties);
    const add = canGrow && element('button', { className: 'add' }, '+ Add a row');
    if (add) {
      add.addEventListener('click', () => {
        const child = variant.type === 'array' ? {} : { key: '', isEntry: true };
        node.children.push(Object.assign(child, draftOf(undefined, childSlot(variant, child))));
        this.#reshaped(child, 'textarea, select, .add');
      });
    }
    return element('div', { className: 'children' }, ...fields, add);
  }

  #reshaped(node, toFocus) {
    this.#draw();
    this.listener.edited();
    this.#views.get(node).field.querySelector(toFocus)?.focus();
  }
}
