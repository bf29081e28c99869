package dev.assay.benchmark;

import dev.assay.benchmark.contender.Floor;
import dev.assay.benchmark.contender.WithAssay;
import dev.assay.benchmark.contender.Workload;
import dev.assay.support.Javac;
import dev.assay.support.ModelServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Runs the benchmarks. {@code assay.parts} and {@code assay.entrants} are regular expressions that
 * choose among them; the floor always takes part.
 */
public final class Benchmarks {
  static final Path WORK = Path.of("target", "benchmark");

  private static final Path PEERS = Path.of("src", "benchmark", "peers");

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    Files.createDirectories(WORK);
    writeFloorRequests();
    List<Entrant> entrants = entrants();
    try (InvoiceServer server = new InvoiceServer()) {
      Costs costs = new Costs(entrants, server);
      if (isChosen("assay.parts", "start")) {
        costs.printFreshStart();
      }
      if (isChosen("assay.parts", "short")) {
        costs.printShort();
      }
      if (isChosen("assay.parts", "long")) {
        costs.printLong();
      }
      if (isChosen("assay.parts", "burst")) {
        costs.printBurst();
      }
      if (isChosen("assay.parts", "scripted")) {
        Scripted.print(entrants);
      }
    } finally {
      entrants.forEach(Entrant::close);
    }
    if (isChosen("assay.parts", "reading")) {
      ReadingCost.print();
    }
    if (isChosen("assay.parts", "examples")) {
      NearestCost.print();
    }
    if (isChosen("assay.parts", "store")) {
      StoreCost.print();
    }
    if (isChosen("assay.parts", "growth")) {
      Growth.print();
    }
    if (isChosen("assay.parts", "pdf")) {
      PdfCost.print();
    }
    if (isChosen("assay.parts", "locales")) {
      GroundingCost.printFirstUses();
    }
  }

  private static boolean isChosen(String property, String name) {
    return Pattern.compile(System.getProperty(property, "")).matcher(name).find();
  }

  private static void writeFloorRequests() throws IOException {
    for (Workload workload : Workload.values()) {
      try (ModelServer server = ModelServer.replying(InvoiceServer.invoice(workload))) {
        new WithAssay(server.url()).extract(workload.text());
        Files.writeString(workload.requestFile(), server.requests().get(0).body());
      }
    }
  }

  private static List<Entrant> entrants() throws IOException, InterruptedException {
    String assay = System.getProperty("assay.jar") + File.pathSeparator + classPath("Assay");
    List<Entrant> entrants = new ArrayList<>();
    entrants.add(new Entrant("Floor", Floor.class.getName(), assay));
    if (isChosen("assay.entrants", "Assay")) {
      entrants.add(new Entrant("Assay", WithAssay.class.getName(), assay));
    }
    for (String peer : List.of("LangChain4j", "SpringAi")) {
      if (isChosen("assay.entrants", peer)) {
        String contender = "dev.assay.benchmark.peer.With" + peer;
        String built = build(peer);
        entrants.add(new Entrant(peer, contender, built));
        entrants.add(new Entrant(peer + ", validated", contender + "$AndValidation", built));
      }
    }
    return entrants;
  }

  /** Fetches a peer's jars, compiles its contender against them, and gives the class path. */
  private static String build(String peer) throws IOException, InterruptedException {
    ProcessBuilder maven = new ProcessBuilder("./mvnw", "-q", "-f", PEERS.toString(), "-P" + peer);
    if (maven.inheritIO().start().waitFor() != 0) {
      throw new IOException("The jars of " + peer + " could not be fetched");
    }
    String source = "With" + peer + ".java";
    Path classes = WORK.resolve(peer);
    Javac.compile(
        classes,
        Map.of(source, Files.readString(PEERS.resolve(source))),
        "-parameters",
        "-cp",
        classPath(peer));
    return classPath(peer) + File.pathSeparator + classes;
  }

  /** Maven leaves a library's run-time jars in a file of its name. */
  private static String classPath(String library) throws IOException {
    return Files.readString(WORK.resolve(library + ".classpath")).strip()
        + File.pathSeparator
        + Path.of("target", "test-classes");
  }
}
