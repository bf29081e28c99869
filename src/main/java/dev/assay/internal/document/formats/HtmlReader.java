package dev.assay.internal.document.formats;

import dev.assay.internal.document.LayoutBuilder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.Elements;
import org.jsoup.select.NodeFilter;

/** Writes the text that a browser would show of HTML, as jsoup parses it. */
final class HtmlReader implements NodeFilter {
  /** About what an element and its text take in jsoup's tree, which counts as unpacked. */
  private static final int BYTES_OF_A_TAG = 500;

  private static final Pattern SPACES = Pattern.compile("\\s+");
  private static final Pattern NOT_DISPLAYED =
      Pattern.compile("(?i)(^|[;\\s])display\\s*:\\s*none");
  private static final Set<String> UNSHOWN =
      Set.of("script", "style", "template", "iframe", "datalist");

  private final TextFlow flow;

  /** For each row still to come, the columns that cells from the rows above reach into. */
  private final Map<Element, BitSet> covered = new HashMap<>();

  private int preformatted;

  private HtmlReader(TextFlow flow) {
    this.flow = flow;
  }

  static void read(String html, LayoutBuilder out) {
    out.limits().addUnpacked(BYTES_OF_A_TAG * html.chars().filter(c -> c == '<').count());
    TextFlow flow = new TextFlow(out);
    Jsoup.parse(html).filter(new HtmlReader(flow));
    flow.paragraph();
  }

  @Override
  public FilterResult head(Node node, int depth) {
    if (node instanceof TextNode text) {
      String whole = text.getWholeText();
      flow.text(preformatted > 0 ? whole : SPACES.matcher(whole).replaceAll(" "));
    } else if (node instanceof Element element) {
      if (isHidden(element)) {
        return FilterResult.SKIP_ENTIRELY;
      }
      switch (element.normalName()) {
        case "tr" -> flow.startRow();
        case "td", "th" -> startCell(element);
        case "input", "select" -> {
          flow.text(" " + valueOf(element) + " ");
          return FilterResult.SKIP_ENTIRELY;
        }
        default -> edgeOf(element, 1);
      }
    }
    return FilterResult.CONTINUE;
  }

  @Override
  public FilterResult tail(Node node, int depth) {
    if (node instanceof Element element) {
      switch (element.normalName()) {
        case "tr" -> flow.endRow();
        case "td", "th" -> flow.endCell(spanOf(element, "colspan"));
        default -> edgeOf(element, -1);
      }
    }
    return FilterResult.CONTINUE;
  }

  private void startCell(Element cell) {
    Element row = cell.parent();
    int column = covered.getOrDefault(row, new BitSet()).nextClearBit(flow.column());
    flow.skipTo(column);
    for (int below = spanOf(cell, "rowspan") - 1; below > 0 && row != null; below--) {
      row = row.nextElementSibling();
      if (row != null) {
        covered
            .computeIfAbsent(row, unused -> new BitSet())
            .set(column, column + spanOf(cell, "colspan"));
      }
    }
  }

  private void edgeOf(Element element, int nesting) {
    switch (element.normalName()) {
      case "table" -> flow.tableEdge();
      case "p", "h1", "h2", "h3", "h4", "h5", "h6", "title", "hr" -> flow.paragraph();
      case "pre", "textarea" -> {
        preformatted += nesting;
        flow.line();
      }
      // Otherwise a footnote's mark or raised cents would become digits of the number before.
      case "sup" -> flow.text(nesting > 0 && element.text().matches("\\d.*") ? " " : "");
      // Only their looks part these from their neighbours, as an old price from the new one.
      case "del", "s", "strike", "button" -> flow.text(" ");
      case "ins" -> {}
      default -> {
        if (element.isBlock() || element.nameIs("br")) {
          flow.line();
        }
      }
    }
  }

  private static boolean isHidden(Element element) {
    return UNSHOWN.contains(element.normalName())
        || element.hasAttr("hidden")
        || NOT_DISPLAYED.matcher(element.attr("style")).find();
  }

  private static String valueOf(Element field) {
    if (field.nameIs("select")) {
      Elements chosen = field.select("option[selected]");
      boolean showsFirst = chosen.isEmpty() && !field.hasAttr("multiple");
      return (showsFirst ? field.select("option").eq(0) : chosen).text();
    }
    String type = field.attr("type");
    if (type.matches("(?i)checkbox|radio")) {
      return field.hasAttr("checked") ? "[x]" : "[ ]";
    }
    return type.matches("(?i)hidden|password") ? "" : field.attr("value");
  }

  private static int spanOf(Element cell, String attribute) {
    String span = cell.attr(attribute).strip();
    return span.matches("[1-9]\\d?") ? Integer.parseInt(span) : 1;
  }
}
