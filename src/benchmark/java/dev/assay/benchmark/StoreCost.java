package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.assay.Extractor;
import dev.assay.benchmark.contender.Workload;
import dev.assay.internal.storage.replies.Claims.Claim;
import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.internal.storage.replies.StoredReply;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;
import dev.assay.store.ReplyStore;
import dev.assay.support.Invoice;
import dev.assay.support.Postgres;
import dev.assay.testing.FakeProvider;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/**
 * Prints a reply store's hits and writes a second, beside bare JDBC on the same table. That has one
 * connection, prepared statements and the reply as a ready string. Both are given their keys; where
 * a row says so, both also hash the request for a short invoice.
 */
final class StoreCost {
  private static final int ROUNDS = 21;
  private static final Duration TIME_LEFT = Duration.ofMinutes(10);
  private static final String SELECT = "SELECT reply FROM assay_replies WHERE request_key = ?";
  private static final String INSERT =
      "INSERT INTO assay_replies (request_key, written_at, reply) VALUES (?, ?, ?)";

  private interface Operation {
    void on(ReplyKey key) throws Exception;
  }

  private final Reply reply =
      Reply.of(InvoiceServer.invoice(Workload.SHORT)).withUsage(Usage.of(400, 80));
  private final StoredReply stored = new StoredReply(reply, null, false, false);
  private final Random random = new Random(1);
  private final ReplyTable table;
  private final Connection bare;
  private final PreparedStatement select;
  private final PreparedStatement insert;
  private final String json;
  private final FakeProvider model = FakeProvider.replying().thenReply(reply);
  private final Request request;
  private final String requestText;
  private int entries;

  /** Kept, so that the compiler cannot leave the hashing out. */
  volatile String lastHash = "";

  private StoreCost(ReplyStore store, Connection bare) throws Exception {
    this.table = ReplyTable.of(store);
    this.bare = bare;
    Extractor.of(Invoice.class).withProvider(model).extract(Workload.SHORT.text()).orElseThrow();
    this.request = model.requests().get(0);
    this.requestText = request.system() + request.schema() + request.messages().get(0).text();
    this.select = bare.prepareStatement(SELECT);
    this.insert = bare.prepareStatement(INSERT);
    miss(key(entries++));
    this.json = selectBare(key(0));
  }

  static void print() throws Exception {
    System.out.printf("%n%-40s %10s %10s %6s%n", "A second", "bare JDBC", "the store", "time");
    Path file = Files.createTempDirectory(Benchmarks.WORK, "store").resolve("replies.db");
    Properties durable = new Properties();
    durable.putAll(Map.of("synchronous", "FULL", "jdbc.get_generated_keys", "false"));
    try (ReplyStore store = ReplyStore.open(file);
        Connection bare = DriverManager.getConnection("jdbc:sqlite:" + file, durable)) {
      new StoreCost(store, bare).print("SQLite");
    } finally {
      Files.delete(file);
    }
    if (System.getProperty(Postgres.PROGRAMS, "").isEmpty()) {
      return;
    }
    try (Postgres server = new Postgres();
        HikariDataSource pool = Postgres.pool(server.newSchema());
        ReplyStore store = ReplyStore.open(pool);
        Connection bare =
            DriverManager.getConnection(pool.getJdbcUrl() + "&reWriteBatchedInserts=true")) {
      new StoreCost(store, bare).print("PostgreSQL");
    }
  }

  private void print(String database) throws Exception {
    for (int size : List.of(100_000, 1_000_000)) {
      fillTo(size);
      String name = String.format(Locale.ROOT, "%s, %,d, ", database, size);
      IntSupplier old = () -> random.nextInt(size);
      compare(name + "hit", 500, old, this::selectBare, this::hit);
      compare(name + "hash and hit", 500, old, this::hashAndSelectBare, this::hashAndHit);
      compare(name + "write", 40, () -> entries++, this::insertBare, this::miss);
    }
  }

  /** In the order of the keys, which is many times quicker. */
  private void fillTo(int size) throws SQLException {
    List<ReplyKey> keys =
        IntStream.range(entries, size)
            .mapToObj(StoreCost::key)
            .sorted(Comparator.comparing(ReplyKey::hex))
            .toList();
    bare.setAutoCommit(false);
    for (ReplyKey key : keys) {
      bind(key);
      insert.addBatch();
      if (++entries % 10_000 == 0) {
        insert.executeBatch();
        bare.commit();
      }
    }
    bare.setAutoCommit(true);
  }

  /** The two take turns, and each figure is the median of the rounds. */
  private static void compare(
      String name, int count, IntSupplier numbers, Operation bare, Operation store)
      throws Exception {
    double[] bareRates = new double[ROUNDS];
    double[] storeRates = new double[ROUNDS];
    for (int round = -ROUNDS; round < ROUNDS; round++) { // the first half warms up
      bareRates[Math.max(0, round)] = perSecond(count, numbers, bare);
      storeRates[Math.max(0, round)] = perSecond(count, numbers, store);
    }
    double[] ratios =
        IntStream.range(0, ROUNDS).mapToDouble(i -> bareRates[i] / storeRates[i]).toArray();
    System.out.printf(
        Locale.ROOT,
        "%-40s %10.0f %10.0f %6.2f%n",
        name,
        median(bareRates),
        median(storeRates),
        median(ratios));
  }

  private static double perSecond(int count, IntSupplier numbers, Operation operation)
      throws Exception {
    List<ReplyKey> keys =
        IntStream.generate(numbers).limit(count).mapToObj(StoreCost::key).toList();
    long start = System.nanoTime();
    for (ReplyKey key : keys) {
      operation.on(key);
    }
    return count * 1e9 / (System.nanoTime() - start);
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  private static ReplyKey key(int number) {
    byte[] bytes = ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    return new ReplyKey(HexFormat.of().formatHex(Fingerprint.sha256().digest(bytes)));
  }

  private void hit(ReplyKey key) throws Exception {
    if (table.find(key, TIME_LEFT).isEmpty()) {
      throw new IllegalStateException("The key is missing");
    }
  }

  private void hashAndHit(ReplyKey key) throws Exception {
    lastHash = ReplyKey.of(model.capabilities(), request).hex();
    hit(key);
  }

  /** All that an extraction does around a call. */
  private void miss(ReplyKey key) throws Exception {
    try (Claim claim = table.claims().on(key, () -> TIME_LEFT)) {
      if (table.find(key, TIME_LEFT).isPresent() || claim.acquire().isPresent()) {
        throw new IllegalStateException("The key is not new");
      }
      claim.fill(stored);
    }
  }

  private String selectBare(ReplyKey key) throws SQLException {
    select.setString(1, key.hex());
    try (ResultSet row = select.executeQuery()) {
      return row.next() ? row.getString(1) : "";
    }
  }

  private void hashAndSelectBare(ReplyKey key) throws SQLException {
    lastHash = HexFormat.of().formatHex(Fingerprint.sha256().digest(requestText.getBytes(UTF_8)));
    selectBare(key);
  }

  private void insertBare(ReplyKey key) throws SQLException {
    bind(key);
    insert.executeUpdate();
  }

  private void bind(ReplyKey key) throws SQLException {
    insert.setString(1, key.hex());
    insert.setLong(2, System.currentTimeMillis());
    insert.setString(3, json);
  }
}
