package dev.assay.internal.document.formats;

import dev.assay.internal.document.LayoutBuilder;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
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
        case "td", "th" -> {}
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
        case "td", "th" -> flow.endCell(columnsOf(element));
        default -> edgeOf(element, -1);
      }
    }
    return FilterResult.CONTINUE;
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
      case "ins", "del" -> {}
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
      return field.select("option[selected]").text();
    }
    String type = field.attr("type");
    if (type.matches("(?i)checkbox|radio")) {
      return field.hasAttr("checked") ? "[x]" : "[ ]";
    }
    return type.matches("(?i)hidden|password") ? "" : field.attr("value");
  }

  private static int columnsOf(Element cell) {
    String span = cell.attr("colspan").strip();
    return span.matches("[1-9]\\d?") ? Integer.parseInt(span) : 1;
  }
}
