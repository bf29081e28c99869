package dev.assay.support;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/**
 * Types, schemas and replies of any size, on which a careless walk takes exponential time or stack.
 */
public final class AwkwardSizes {
  /** Five variants that each hold another, and one that ends the chain. */
  public sealed interface Step {
    record A(Step next) implements Step {}

    record B(Step next) implements Step {}

    record C(Step next) implements Step {}

    record D(Step next) implements Step {}

    record E(Step next) implements Step {}

    record End(String word) implements Step {}
  }

  /**
   * A recursive union whose branches have no tag, so that a value fits both until it is checked.
   */
  public static final String RECURSIVE_ONE_OF =
      Results.json(
          "{'oneOf':[{'type':'object','required':['next'],'properties':{'next':{'$ref':'#'}}},"
              + "{'type':'object','required':['word'],'properties':{'next':{'$ref':'#'},'word':{'type':'string'}}}]}");

  private AwkwardSizes() {}

  /** A {@link Step} of that depth. */
  public static String steps(int depth) {
    return Results.json(
        "{'type':'C','next':".repeat(depth) + "{'type':'End','word':'hinge'}" + "}".repeat(depth));
  }

  /** A value of {@link #RECURSIVE_ONE_OF}. */
  public static String nested(int depth) {
    return Results.json("{'next':".repeat(depth) + "{'word':'hinge'}" + "}".repeat(depth));
  }

  /**
   * An object whose property {@code word} is a string, behind unions that each name the next twice.
   */
  public static String doublingUnions(int count) {
    return chain(count, "{'anyOf':[%1$s,%1$s]}", "word");
  }

  /** An object whose optional property {@code next} is another, that many times. */
  public static String chainedDefinitions(int count) {
    return chain(
        count, "{'type':'object','properties':{'word':{'type':'string'},'next':%s}}", "next");
  }

  private static String chain(int count, String link, String property) {
    String definitions =
        IntStream.range(0, count)
            .mapToObj(i -> "'d" + i + "':" + link.formatted("{'$ref':'#/$defs/d" + (i + 1) + "'}"))
            .collect(joining(","));
    return Results.json(
        "{'type':'object','properties':{'%s':{'$ref':'#/$defs/d0'}},'$defs':{%s,'d%d':{'type':'string'}}}"
            .formatted(property, definitions, count));
  }
}
