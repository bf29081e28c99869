// What the JSON Schema allows in one place, and whether a typed text meets it.

/** Numbers stay as they are written, since a double would lose digits. */
const parseExact = (json) =>
  JSON.parse(json, (key, value, { source }) => (typeof value === 'number' ? JSON.rawJSON(source) : value));
const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const typeOf = (value) => (JSON.isRawJSON(value) ? 'number' : Array.isArray(value) ? 'array' : typeof value);
const own = (object, key) => (Object.hasOwn(object ?? {}, key) ? object[key] : undefined);

const page = JSON.parse(document.getElementById('page').textContent);
const rootSchema = parseExact(page.schema);
const shapes = new Map();

/** The variants of a value, each a schema of one type with no reference or union; and whether it may be null. */
function shapeOf(schema) {
  if (!shapes.has(schema)) {
    const all = flatten(schema, []).map((each) => ({ ...each, type: each.type ?? impliedType(each) }));
    const variants = all.filter((each) => each.type !== 'null');
    const nullable = all.some((each) => each.type === 'null' || (!each.type && (choicesOf(each) ?? [null]).includes(null)));
    shapes.set(schema, { variants: variants.length ? variants : [{}], nullable });
  }
  return shapes.get(schema);
}

const impliedType = (schema) => (schema.properties ? 'object' : schema.items ? 'array' : undefined);

function flatten(schema, enclosing) {
  if (schema === false || enclosing.includes(schema)) return [];
  const { $ref, allOf = [], anyOf, oneOf, type, ...rest } = typeOf(schema) === 'object' ? schema : {};
  const inner = (part) => flatten(part, [...enclosing, schema]);
  return [
    [type].flat().map((one) => ({ ...rest, type: one })),
    ...($ref ? [resolve($ref), ...allOf] : allOf).map(inner),
    ...[anyOf, oneOf].filter(Boolean).map((branches) => branches.flatMap(inner)),
  ].reduce((these, those) => these.flatMap((a) => those.flatMap((b) => both(a, b))).slice(0, 200));
}

const resolve = (reference) =>
  /^#(\/|$)/.test(reference)
    ? reference.split('/').slice(1).reduce(
        (at, step) => own(at, decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~')), rootSchema)
    : undefined;

/** The one variant that meets two, or none. */
function both(a, b) {
  const types = [...new Set([a.type, b.type].filter(Boolean))].sort();
  if (types.length === 2 && types.join() !== 'integer,number') return [];
  const merged = { ...b, ...a, type: types[0], required: [a.required ?? [], b.required ?? []].flat() };
  if (a.properties && b.properties) {
    merged.properties = Object.fromEntries(
      Object.keys({ ...a.properties, ...b.properties }).map((key) =>
        [key, { allOf: [own(a.properties, key), own(b.properties, key)] }]));
  }
  return [merged];
}

const choicesOf = (variant) =>
  'const' in variant ? [variant.const] : variant.enum ?? (variant.type === 'boolean' ? [true, false] : undefined);
const isContainer = (variant) => variant.type === 'object' || variant.type === 'array';
const tagsOf = (variant) => Object.entries(variant.properties ?? {}).filter(([, schema]) => schema.const !== undefined);

function fits(value, variant) {
  if (choicesOf(variant)) return choicesOf(variant).map(textOf).includes(textOf(value));
  const type = variant.type === 'integer' && /^-?\d+$/.test(textOf(value)) ? 'number' : variant.type;
  return (type ?? typeOf(value)) === typeOf(value)
    && tagsOf(variant).every(([key, tag]) => textOf(own(value, key)) === textOf(tag.const));
}

const DAY = String.raw`\d{4}-\d\d-\d\d`;
const TIME = String.raw`\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)`;
const FORMATS = new Map([
  ['date', [`^${DAY}$`, 'a date as year-month-day, such as 2026-03-04']],
  ['date-time', [`^${DAY}T${TIME}$`, 'a date and time such as 2026-03-04T10:15:30Z']],
  ['time', [`^${TIME}$`, 'a time such as 10:15:30Z']],
  ['duration', [String.raw`^-?P[-\d.YMWDTHS]*[YMWDHS]$`, 'a duration such as PT1H30M']],
  ['email', [String.raw`^\S+@[^\s@]+$`, 'an e-mail address']],
  ['uri', [String.raw`^[A-Za-z][\w+.-]*:\S+$`, 'an address such as https://example.com']],
  ['uuid', [String.raw`^\p{AHex}{8}(-\p{AHex}{4}){3}-\p{AHex}{12}$`, 'a UUID']],
]);

/** Gives { value } or { problem }. */
function parseText(text, variant) {
  if (choicesOf(variant)) {
    const value = choicesOf(variant).find((choice) => textOf(choice) === text);
    return value === undefined ? { problem: 'Choose one of the options.' } : { value };
  }
  if (variant.type === 'number' || variant.type === 'integer') return parseNumber(text.trim(), variant);
  if (variant.type === 'string') return { value: text, problem: problemOfString(text, variant) };
  try {
    return { value: parseExact(text) };
  } catch {
    return { value: text };
  }
}

function parseNumber(text, variant) {
  const isWhole = variant.type === 'integer';
  if (!(isWhole ? /^-?\d+(\.0+)?$/ : /^-?\d+(\.\d+)?([eE][+-]?\d+)?$/).test(text)) {
    return { problem: isWhole ? 'Enter a whole number.' : 'Enter a number like 1200.50.' };
  }
  const number = Number(text);
  const problem = beyond(variant.minimum, (limit) => number < limit && `Must be at least ${limit}.`)
    || beyond(variant.maximum, (limit) => number > limit && `Must be at most ${limit}.`)
    || beyond(variant.exclusiveMinimum, (limit) => number <= limit && `Must be more than ${limit}.`)
    || beyond(variant.exclusiveMaximum, (limit) => number >= limit && `Must be less than ${limit}.`);
  return { value: JSON.rawJSON(text.replace(/^(-?)0+(?=\d)/, '$1')), problem };
}

const beyond = (limit, test) => JSON.isRawJSON(limit) && test(Number(limit.rawJSON));

function problemOfString(text, variant) {
  const [syntax, wanted] = FORMATS.get(variant.format) ?? [];
  if (syntax && !matches(text, syntax)) return `Enter ${wanted}.`;
  if (syntax?.includes(DAY) && !isDay(text.slice(0, 10))) return 'The calendar has no such day.';
  const length = [...text].length;
  return beyond(variant.minLength, (limit) => length < limit && `Enter at least ${limit} characters.`)
    || beyond(variant.maxLength, (limit) => length > limit && `Enter at most ${limit} characters.`)
    || (variant.pattern && !matches(text, variant.pattern) && `This is not in the right form: ${variant.description ?? variant.pattern}`);
}

const isDay = (day) => new Date(day).toJSON()?.startsWith(day);

function matches(text, pattern) {
  try {
    return new RegExp(pattern, 'u').test(text);
  } catch {
    return true; // Only Java can read this pattern, and does when the rows are loaded.
  }
}
