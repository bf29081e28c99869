// A value as a person edits it: a tree of plain nodes, in which every number or date is still text.
//   variant   which of the schema's variants it is, or -1 for none
//   pointer   where it was in the answer, which finds its notes even after rows have moved
//   text, was what it reads now, and what it read at first
//   children  the nodes within it; `key` is a property's name, and `isEntry` marks a key that can be edited

/** A place for a value. */
const slotOf = (schema, isRequired) => ({ ...shapeOf(schema), isRequired });
const rootSlot = slotOf(rootSchema, true);
const mayBeEmpty = (slot) => slot.nullable || !slot.isRequired;

function childSlot(variant, child) {
  if (variant.type === 'array') return slotOf(variant.items, true);
  if (child.isEntry) return slotOf(variant.additionalProperties, true);
  return slotOf(variant.properties[child.key], [variant.required].flat().includes(child.key));
}

/** The value may be absent, or break the schema. */
function draftOf(value, slot, pointer, index = variantFor(value, slot)) {
  const variant = slot.variants[index];
  if (!variant) return { variant: -1, pointer };
  if (!isContainer(variant)) {
    const given = value ?? (slot.isRequired || slot.variants.length > 1 ? variant.const : undefined);
    // Where any type will do, quotes tell the text "12" from the number.
    const needsQuotes = !variant.type && typeof given === 'string' && typeof (parseText(given, variant).value ?? '') !== 'string';
    const was = needsQuotes ? JSON.stringify(given) : textOf(given);
    return { variant: index, pointer, text: was ?? '', was };
  }
  const given = value != null && typeOf(value) === variant.type ? value : {};
  const declared = Object.keys(variant.properties ?? {});
  const others = Object.keys(given).filter((key) => !declared.includes(key) && variant.additionalProperties !== false);
  const children = [...declared, ...others].map((key) => {
    const child = variant.type === 'array' ? {} : { key, isEntry: !declared.includes(key) };
    const below = pointer === undefined ? undefined : `${pointer}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
    return { ...child, ...draftOf(own(given, key), childSlot(variant, child), below) };
  });
  return { variant: index, pointer, children };
}

function variantFor(value, slot) {
  if (slot.variants.length > 1) return value == null ? -1 : slot.variants.findIndex((variant) => fits(value, variant));
  return value == null && isContainer(slot.variants[0]) && mayBeEmpty(slot) ? -1 : 0;
}

/** The JSON of a node; undefined if it is to be left out. What is wrong with any node goes into the map. */
function valueOf(node, slot, problems) {
  const variant = slot.variants[node.variant];
  const { value, problem } =
    !variant || node.text?.trim() === '' ? emptyValue(node, slot, variant)
    : isContainer(variant) ? containerValue(node, variant, problems)
    : parseText(node.text, variant);
  if (problem) problems.set(node, problem);
  return value;
}

function emptyValue(node, slot, variant) {
  const isText = variant?.type === 'string' && !parseText(node.text, variant).problem;
  if (isText && (node.text === node.was || !mayBeEmpty(slot))) return { value: node.text };
  return mayBeEmpty(slot) ? { value: slot.nullable ? null : undefined } : { problem: 'This needs a value.' };
}

function containerValue({ children }, variant, problems) {
  const values = children.map((child) => valueOf(child, childSlot(variant, child), problems));
  const count = values.filter((value) => value !== undefined).length;
  const problem = beyond(variant.minItems ?? variant.minProperties, (limit) => count < limit && `Needs at least ${limit}.`)
    || beyond(variant.maxItems ?? variant.maxProperties, (limit) => count > limit && `Takes at most ${limit}.`);
  if (variant.type === 'array') {
    const repeats = variant.uniqueItems && new Set(values.map(textOf)).size < values.length;
    return { value: values, problem: problem || (repeats && 'Two rows are the same.') };
  }
  const keys = children.map((child) => child.key);
  const badKey = children.some((child) => child.isEntry && parseText(child.key, keyVariant(variant)).problem);
  return {
    value: Object.fromEntries(keys.map((key, i) => [key, values[i]])),
    problem: problem || (new Set(keys).size < keys.length && 'Two rows have the same name.') || (badKey && 'A row has a name that is not allowed.'),
  };
}

const keyVariant = (variant) => ({ ...shapeOf(variant.propertyNames).variants[0], type: 'string' });
