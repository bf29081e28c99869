package dev.assay.provider;

import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;

record Part(@NotBlank String name, @Min(1) int qty) {
  static final Part HINGES = new Part("hinge", 6);
}
