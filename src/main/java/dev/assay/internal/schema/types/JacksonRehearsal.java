package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.internal.support.json.Fingerprint;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;

/** Uses Jackson as the reading of a type will, on types of its own, to get its classes loaded. */
public final class JacksonRehearsal {
  private record Sample(List<String> names) {}

  private JacksonRehearsal() {}

  public static void run() {
    ObjectMapper mapper = TypeReader.newMapper();
    mapper
        .getDeserializationConfig()
        .introspect(mapper.constructType(Sample.class))
        .findProperties();
    for (Class<?> leaf : List.of(String.class, LocalDate.class, Integer.class)) {
      Scalars.of(leaf, mapper);
    }
    Fingerprint.of(mapper.valueToTree(DayOfWeek.MONDAY).toString());
  }
}
