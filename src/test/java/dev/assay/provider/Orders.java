package dev.assay.provider;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Random orders, written so that any stretch of their text can be read without a mistake. */
final class Orders {
  static final List<String> ITEMS = List.of("Rope", "Buoy", "Anchor chain", "Schäkel");
  static final String NOTHING = "The harbour was calm all week, and no ship called.\n".repeat(12);

  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH);

  enum Term {
    PREPAID,
    DEFERRED
  }

  record Line(@NotBlank String item, @Min(1) int quantity) {}

  record Order(
      @NotBlank String vendor,
      LocalDate issued,
      @NotEmpty List<Line> lines,
      Map<String, Integer> stock,
      BigDecimal total,
      Optional<Term> term,
      Optional<String> note) {}

  private Orders() {}

  /** Its lines are drawn from so few that some are equal. */
  static Order random(Random random) {
    return new Order(
        "Müller & Söhne",
        LocalDate.of(2026, 1, 1).plusDays(random.nextInt(365)),
        Stream.generate(() -> new Line(ITEMS.get(random.nextInt(4)), random.nextInt(1, 4)))
            .limit(random.nextInt(15, 40))
            .toList(),
        Map.of("bolts", random.nextInt(50, 99), "nuts", random.nextInt(50, 99)),
        BigDecimal.valueOf(random.nextInt(100_000, 900_000), 2),
        Optional.of(Term.values()[random.nextInt(2)]).filter(term -> random.nextBoolean()),
        Optional.of("Leave it at the gate").filter(note -> random.nextBoolean()));
  }

  /** An estimate comes long before the total, so that parts disagree. */
  static String text(Order order) {
    List<String> lines = new ArrayList<>();
    lines.add("Vendor: " + order.vendor());
    lines.add("Issued: " + DAY.format(order.issued()));
    lines.add("Estimate: 900.00");
    lines.add("Stock of bolts: " + order.stock().get("bolts"));
    order.lines().forEach(line -> lines.add(line.quantity() + " x " + line.item()));
    lines.add("Stock of nuts: " + order.stock().get("nuts"));
    lines.add(String.format(Locale.ENGLISH, "Total: %,.2f", order.total()));
    order.term().ifPresent(term -> lines.add("Term: " + term.name().toLowerCase(Locale.ROOT)));
    order.note().ifPresent(note -> lines.add("Note: " + note));
    return String.join(";\n", lines) + ";";
  }

  /** All that the text states, and null for the rest. */
  static ObjectNode read(String text) {
    ObjectNode order = Json.object();
    order.put("vendor", stated("Vendor", text).orElse(null));
    order.put(
        "issued",
        stated("Issued", text).map(day -> LocalDate.parse(day, DAY).toString()).orElse(null));
    ArrayNode lines = order.putArray("lines");
    for (MatchResult line : find("(\\d+) x (.+)", text)) {
      lines.addObject().put("item", line.group(2)).put("quantity", Integer.parseInt(line.group(1)));
    }
    ObjectNode stock = order.putObject("stock");
    for (MatchResult count : find("Stock of (\\w+): (\\d+)", text)) {
      stock.put(count.group(1), Integer.parseInt(count.group(2)));
    }
    Optional<String> total = stated("Total", text).or(() -> stated("Estimate", text));
    order.put("total", total.map(amount -> new BigDecimal(amount.replace(",", ""))).orElse(null));
    order.put("term", stated("Term", text).map(term -> term.toUpperCase(Locale.ROOT)).orElse(null));
    return order.put("note", stated("Note", text).orElse(null));
  }

  private static Optional<String> stated(String label, String text) {
    return find(label + ": (.+)", text).stream().findFirst().map(found -> found.group(1));
  }

  private static List<MatchResult> find(String line, String text) {
    return Pattern.compile("(?m)^" + line + ";$").matcher(text).results().toList();
  }
}
