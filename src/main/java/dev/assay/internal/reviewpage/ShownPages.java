package dev.assay.internal.reviewpage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** An input's text, cut where a page, an attachment or a sheet begins, with images of the pages. */
final class ShownPages {
  private static final int MOST_IMAGES = 20;

  private final Input input;
  private final Layout layout;

  /** Where each stretch starts, and then where the last ends. */
  private final List<Integer> cuts;

  ShownPages(Input input) {
    this.input = input;
    this.layout = Layout.of(input);
    Set<Integer> ends = new TreeSet<>(List.of(0, input.text().length()));
    Stream.<Layout.Stretch>concat(layout.pages().stream(), layout.sections().stream())
        .forEach(stretch -> ends.addAll(List.of(stretch.start(), stretch.end())));
    this.cuts = List.copyOf(ends);
  }

  /** Each box names its page by that page's start, since an e-mail may have two of one number. */
  ArrayNode boxes(Span span) {
    ArrayNode boxes = Json.array();
    for (Layout.Place place : layout.places(span.start(), span.end())) {
      boxes
          .addObject()
          .put("page", place.page().start())
          .put("left", place.area().left())
          .put("top", place.area().top())
          .put("right", place.area().right())
          .put("bottom", place.area().bottom());
    }
    return boxes;
  }

  /** A page that gets no image is shown as its text. */
  ArrayNode toJson(List<Span> values, long imageBytes) {
    Map<Integer, ObjectNode> byStart = new LinkedHashMap<>();
    for (int i = 0; i + 1 < cuts.size(); i++) {
      int start = cuts.get(i);
      int end = cuts.get(i + 1);
      if (layout.pageAt(start).isPresent() || !input.text().substring(start, end).isBlank()) {
        byStart.put(start, stretch(start, end, captionAt(start)));
      }
    }
    Iterator<Layout.Page> wanted = inOrderOfUse(values).iterator();
    for (long spent = 0; spent < imageBytes && wanted.hasNext(); ) {
      Layout.Page page = wanted.next();
      ObjectNode shown = requireNonNull(byStart.get(page.start()));
      spent += PagePicture.of(page.file(), page.number()).map(it -> it.addTo(shown)).orElse(0);
    }
    ArrayNode all = Json.array().addAll(byStart.values());
    if (layout.pages().isEmpty()) { // Otherwise they are the pages, as a vision model gets them.
      List<Attachment> attachments = input.attachments();
      for (int i = 0; i < attachments.size(); i++) {
        addPagesOf(attachments.get(i), "Attachment " + (i + 1), all, imageBytes);
      }
    }
    return all;
  }

  private static void addPagesOf(Attachment attachment, String name, ArrayNode all, long bytes) {
    SourceFile file = new SourceFile(null, attachment.mediaType(), attachment.bytes(), "");
    long spent = 0;
    for (int number = 1; number <= MOST_IMAGES && spent < bytes; number++) {
      Optional<PagePicture> picture = PagePicture.of(file, number);
      if (picture.isEmpty()) {
        if (number == 1) {
          all.add(stretch(0, 0, name + " cannot be shown"));
        }
        return;
      }
      ObjectNode shown = stretch(0, 0, name + " · Page " + number);
      spent += picture.get().addTo(shown);
      all.add(shown);
    }
    all.add(stretch(0, 0, "Any further pages of " + name + " are not shown"));
  }

  private Stream<Layout.Page> inOrderOfUse(List<Span> values) {
    return Stream.concat(
            values.stream().flatMap(span -> layout.pageAt(span.start()).stream()),
            layout.pages().stream())
        .distinct()
        .limit(MOST_IMAGES);
  }

  private String captionAt(int offset) {
    Optional<String> page =
        layout
            .pageAt(offset)
            .filter(any -> layout.pages().size() > 1)
            .map(at -> "Page " + at.number());
    return Stream.concat(layout.sourceAt(offset).stream(), page.stream()).collect(joining(" · "));
  }

  private static ObjectNode stretch(int start, int end, String caption) {
    return Json.object().put("start", start).put("end", end).put("caption", caption);
  }
}
