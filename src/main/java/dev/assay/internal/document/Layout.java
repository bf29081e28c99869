package dev.assay.internal.document;

import dev.assay.Input;
import dev.assay.document.DocumentException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The map from offsets in a document's text to the words, pages, sources and rows that they came
 * from. In the text, a table's row is one line with a tab between cells, and a form feed ends a
 * page. Immutable.
 */
public final class Layout {
  /** The layout of a text that came from no file. */
  public static final Layout NONE = new Layout(null);

  private final String text;
  private final PlacedWords words;
  private final List<Page> pages;
  private final List<Section> sections;
  private final List<Row> rows;
  private final List<String> unread;
  private final @Nullable SourceFile file;
  private final @Nullable DocumentException failure;

  /** A range of offsets in the text. */
  public interface Stretch {
    int start();

    int end();
  }

  /** A word with a place. Its confidence is from 0 to 1 if OCR read it, and otherwise NaN. */
  public record Word(int start, int end, Area area, float confidence) implements Stretch {}

  /**
   * A page, with the form feed that ends it.
   *
   * @param number from 1, within its own file
   * @param file the PDF or image that has it, which may be an attachment
   * @param scanned whether OCR read any of it
   */
  public record Page(int start, int end, int number, SourceFile file, boolean scanned)
      implements Stretch {}

  /**
   * Text from an attachment or a sheet. Sections do not overlap: a nested one has a longer name.
   */
  public record Section(int start, int end, String source) implements Stretch {}

  /** A line with more than one cell, without its line break. */
  public record Row(int start, int end) implements Stretch {}

  /** The rectangle around words of one line. */
  public record Place(Page page, Area area) {}

  Layout(
      String text,
      PlacedWords words,
      List<Page> pages,
      List<Section> sections,
      List<Row> rows,
      List<String> unread,
      SourceFile file) {
    this.text = text;
    this.words = words;
    this.pages = List.copyOf(pages);
    this.sections = List.copyOf(sections);
    this.rows = List.copyOf(rows);
    this.unread = List.copyOf(unread);
    this.file = file;
    this.failure = null;
  }

  private Layout(@Nullable DocumentException failure) {
    this.text = "";
    this.words = new PlacedWords();
    this.pages = List.of();
    this.sections = List.of();
    this.rows = List.of();
    this.unread = List.of();
    this.file = null;
    this.failure = failure;
  }

  /** Stands for a file of a folder that could not be read, so that its extraction fails alone. */
  public static Layout ofFailure(DocumentException failure) {
    return new Layout(failure);
  }

  /** The input's layout, or {@link #NONE}. */
  public static Layout of(Input input) {
    return InputAccess.get().layoutOf(input);
  }

  /** An input with this layout and its text. */
  public Input toInput() {
    Input plain = Input.of(text);
    return InputAccess.get().withLayout(plain, this);
  }

  /** The file that was read. */
  public Optional<SourceFile> file() {
    return Optional.ofNullable(file);
  }

  /** Why the file could not be read. */
  public Optional<DocumentException> failure() {
    return Optional.ofNullable(failure);
  }

  /** For each attachment that could not be read, its name and why. */
  public List<String> unread() {
    return unread;
  }

  /** The lines of the pages that OCR read. */
  public Stream<String> scannedLines() {
    return pages.stream()
        .filter(Page::scanned)
        .flatMap(page -> text.substring(page.start(), page.end()).lines());
  }

  /** The pages of PDFs and images, in the text's order. Other formats have none. */
  public List<Page> pages() {
    return pages;
  }

  public List<Section> sections() {
    return sections;
  }

  public List<Row> rows() {
    return rows;
  }

  public Optional<Page> pageAt(int offset) {
    return at(pages, offset);
  }

  /** The name of the attachment or sheet that has this offset. */
  public Optional<String> sourceAt(int offset) {
    return at(sections, offset).map(Section::source);
  }

  /** The words that overlap a range. */
  public List<Word> words(int start, int end) {
    List<Word> found = new ArrayList<>();
    for (int i = words.firstEndingAfter(start); words.startsBefore(i, end); i++) {
      found.add(words.get(i));
    }
    return found;
  }

  /** One place for each line of a range, around whole words. */
  public List<Place> places(int start, int end) {
    List<Place> places = new ArrayList<>();
    int lineEnd = -1;
    Area last = null;
    for (Word word : words(start, end)) {
      // A cell that is wrapped on the page is on one line of the text.
      if (last != null && word.start() < lineEnd && last.isInLineWith(word.area())) {
        Place line = places.remove(places.size() - 1);
        places.add(new Place(line.page(), line.area().union(word.area())));
      } else {
        places.add(new Place(pageAt(word.start()).orElseThrow(), word.area()));
        lineEnd = text.indexOf('\n', word.end());
      }
      last = word.area();
    }
    return List.copyOf(places);
  }

  private static <S extends Stretch> Optional<S> at(List<S> stretches, int offset) {
    int low = 0;
    int high = stretches.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      S stretch = stretches.get(middle);
      if (offset < stretch.start()) {
        high = middle;
      } else if (offset >= stretch.end()) {
        low = middle + 1;
      } else {
        return Optional.of(stretch);
      }
    }
    return Optional.empty();
  }
}
