package dev.assay.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * A PostgreSQL server of the tests' own on loopback, run from the programs in {@link #PROGRAMS}.
 */
public final class Postgres implements AutoCloseable {
  /** The system property that names the folder of {@code initdb} and {@code pg_ctl}. */
  public static final String PROGRAMS = "assay.postgres";

  /** PostgreSQL refuses to run as root. */
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  /** Kept, since a logger that nobody holds loses its level. */
  private static final Logger POOL_LOG = Logger.getLogger("com.zaxxer.hikari");

  private final Path folder = Files.createTempDirectory("assay-postgres");
  private final int port;
  private int schemas;

  public Postgres() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    if (IS_ROOT) {
      var users = folder.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(folder, users.lookupPrincipalByName("postgres"));
    }
    run("initdb", "--username=assay", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8");
    start();
  }

  public void start() throws IOException {
    String options = "-h 127.0.0.1 -p " + port + " -k ''";
    run("pg_ctl", "start", "--wait", "--log=" + folder.resolve("log"), "--options=" + options);
  }

  /** Ends the server as a crash would. */
  public void crash() throws IOException {
    run("pg_ctl", "stop", "--wait", "--mode=immediate");
  }

  /** The address of a schema that is new and empty. */
  public String newSchema() throws SQLException {
    String name = "test" + ++schemas;
    String url =
        "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=assay&currentSchema=" + name;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA " + name);
    }
    return url;
  }

  public static HikariDataSource pool(String url) {
    POOL_LOG.setLevel(Level.WARNING);
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(0);
    pool.setMaximumPoolSize(4);
    return pool;
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
    command.add(Path.of(System.getProperty(PROGRAMS), program).toString());
    command.add("--pgdata=" + folder.resolve("data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(program + " failed: " + output);
    }
  }

  @Override
  public void close() throws IOException {
    crash();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
