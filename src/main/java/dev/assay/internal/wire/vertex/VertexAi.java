package dev.assay.internal.wire.vertex;

import dev.assay.internal.wire.vendors.Vendor;
import dev.assay.provider.Capabilities;
import java.util.List;

/** Says how a model is reached on Vertex AI, which depends on its maker and on the location. */
public final class VertexAi {
  /** The ways in which Google's SDKs and console put the maker before a model's name. */
  private static final String PREFIX = "^(publishers/)?(google/|anthropic/)?(models/)?";

  private VertexAi() {}

  public static Vendor inProject(String project, String location, String model) {
    // No error quotes a value, which could be a key in the wrong place.
    if (!project.matches("[a-z0-9][a-z0-9.:-]*")) {
      throw new IllegalArgumentException(
          "The project must be a Google Cloud project's id or number, such as my-project");
    }
    // It becomes part of the host that is sent the token.
    if (!location.matches("global|us|eu|[a-z]+-[a-z]+[0-9]+")) {
      throw new IllegalArgumentException(
          "The location must be global, us, eu or a region, such as europe-west4");
    }
    return vendor(location, List.of("projects", project, "locations", location), model);
  }

  public static Vendor express(String model) {
    if (isClaude(model)) {
      throw new IllegalArgumentException(
          "Vertex AI's express mode has no Claude models; they need a project and a location");
    }
    return vendor("global", List.of(), model);
  }

  public static boolean isClaude(String model) {
    return idOf(model).startsWith("claude");
  }

  private static Vendor vendor(String location, List<String> parent, String model) {
    String id = idOf(model);
    if (id.isBlank() || id.contains("/")) {
      throw new IllegalArgumentException(
          "On Vertex AI the model must be Gemini or Claude, named as in gemini-3.5-flash-lite");
    }
    boolean claude = isClaude(model);
    Vendor maker = Vendor.named(claude ? "anthropic" : "gemini");
    return new Vendor(
        Vendor.VERTEX,
        new VertexFormat(maker.format(), claude, parent, id),
        name -> capabilities(maker, name),
        "https://" + host(location),
        List.of(claude ? "ANTHROPIC_VERTEX_BASE_URL" : "GOOGLE_VERTEX_BASE_URL"),
        List.of());
  }

  private static String host(String location) {
    return switch (location) {
      case "global" -> "aiplatform.googleapis.com";
      case "us", "eu" -> "aiplatform." + location + ".rep.googleapis.com";
      default -> location + "-aiplatform.googleapis.com";
    };
  }

  /** The maker's table knows a model without the version that follows an {@code @}. */
  private static Capabilities capabilities(Vendor maker, String model) {
    Capabilities known = maker.models().apply(model.replaceFirst("@.*", ""));
    return maker.models().apply(model).withForcesTool(known.forcesTool());
  }

  private static String idOf(String model) {
    return model.replaceFirst(PREFIX, "");
  }
}
