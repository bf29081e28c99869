package dev.assay.benchmark.contender;

/** Makes one extraction in a fresh JVM, and says so. Its arguments are a contender and a URL. */
public final class FirstResult {
  private FirstResult() {}

  public static void main(String[] arguments) throws Exception {
    Contender contender = connect(arguments[0], arguments[1]);
    System.out.println(contender.extract(Workload.SHORT.text()).lines().size());
    System.exit(0);
  }

  static Contender connect(String name, String baseUrl) throws ReflectiveOperationException {
    return Class.forName(name)
        .asSubclass(Contender.class)
        .getConstructor(String.class)
        .newInstance(baseUrl);
  }
}
