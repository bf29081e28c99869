package dev.assay.support;

import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;

/** The smallest record that can be wrong in two ways. */
public record Part(@NotBlank String name, @Min(1) int qty) {
  public static final Part HINGE = new Part("hinge", 6);
  public static final String GOOD = "{\"name\":\"hinge\",\"qty\":6}";
  public static final String BAD = "{\"name\":\"hinge\",\"qty\":0}";
}
