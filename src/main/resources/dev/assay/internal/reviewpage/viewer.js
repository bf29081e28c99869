// One document: its pages as images with boxes, or as text with marks.

class Viewer {
  /** The boxes and marks of each pointer. */
  #marks = new Map();

  constructor(host, item, asText, onChosen) {
    Object.assign(this, { host, item, onChosen });
    this.places = Object.entries(item.notes).filter(([, notes]) => notes.start !== undefined);
    host.replaceChildren(...item.pages.map((each, i) =>
      element('figure', {},
        each.caption !== (item.pages[i - 1]?.caption ?? '') && element('figcaption', { dir: 'auto' }, each.caption),
        each.image && !(asText && each.start < each.end) ? this.#image(each) : each.start < each.end && this.#text(each))));
    host.scrollTo(0, 0);
  }

  choose(pointer) {
    this.host.querySelectorAll('.chosen').forEach((mark) => mark.classList.remove('chosen'));
    const marks = this.#marks.get(pointer) ?? [];
    marks.forEach((mark) => mark.classList.add('chosen'));
    marks[0]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  #mark(mark, pointers) {
    for (const pointer of pointers) {
      this.#marks.set(pointer, [...(this.#marks.get(pointer) ?? []), mark]);
    }
    mark.classList.toggle('doubted', pointers.some((pointer) => this.item.notes[pointer].reasons));
    mark.addEventListener('click', () => this.onChosen(pointers[0]));
    return mark;
  }

  #image({ image, width, height, caption, start }) {
    const boxes = this.places.flatMap(([pointer, notes]) =>
      (notes.boxes ?? []).filter((box) => box.page === start).map(({ left, top, right, bottom }) => {
        const mark = element('mark', { className: 'box' });
        mark.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(' ');
        return this.#mark(mark, [pointer]);
      }));
    return element('div', { className: 'sheet' }, element('img', { src: image, width, height, alt: caption || 'The document' }), ...boxes);
  }

  /** A long text is cut into blocks, and the browser lays out only those in view. */
  #text({ start, end }) {
    const sheet = element('div', { className: 'sheet text' });
    for (let from = this.item.row.text[start] === '\n' ? start + 1 : start; from < end; ) {
      const to = Math.min(this.item.row.text.indexOf('\n', from + 10_000) + 1 || end, end);
      sheet.append(element('div', {}, ...this.#pieces(from, to)));
      from = to;
    }
    return sheet;
  }

  /** Places may overlap, so the text is cut at every start and end. */
  #pieces(from, to) {
    const here = this.places.filter(([, { start, end }]) => start < to && end > from);
    const cuts = [...new Set([from, to, ...here.flatMap(([, { start, end }]) => [start, end])])]
      .filter((cut) => cut >= from && cut <= to)
      .sort((a, b) => a - b);
    return cuts.slice(1).map((cut, i) => {
      const text = this.item.row.text.slice(cuts[i], cut).replaceAll('\f', '\n');
      const pointers = here.filter(([, { start, end }]) => start < cut && end >= cut).map(([pointer]) => pointer);
      return pointers.length ? this.#mark(element('mark', {}, text), pointers) : text;
    });
  }
}
