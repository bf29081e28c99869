package dev.assay.store;

import static dev.assay.support.Part.HINGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.zaxxer.hikari.HikariDataSource;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.support.Part;
import dev.assay.support.Postgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.postgresql.ds.PGSimpleDataSource;

@EnabledIfSystemProperty(named = Postgres.PROGRAMS, matches = ".+")
class PostgresStoreTest extends StoreContract {
  @AutoClose private static Postgres server;
  @AutoClose private HikariDataSource pool;

  @BeforeAll
  static void start() throws IOException {
    server = new Postgres();
  }

  @BeforeEach
  void makeSchema() throws SQLException {
    pool = Postgres.pool(server.newSchema());
  }

  @Override
  ReplyStore newStore() throws IOException {
    return ReplyStore.open(pool);
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection(pool.getJdbcUrl());
  }

  private PGSimpleDataSource unpooled() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(pool.getJdbcUrl());
    return source;
  }

  @Test
  void repliesOutlastACrashOfTheServerAndExtractionsGoOnMeanwhile() throws IOException {
    Extractor<Part> parts = partsIn(ReplyStore.open(unpooled()));
    parts.extract(TEXT);
    server.crash();
    try {
      Extraction<Part> meanwhile = parts.extract("another");

      assertThat(meanwhile.orElseThrow()).isEqualTo(HINGE);
      assertThat(meanwhile.trace().replyStoreFailure()).isPresent();
      assertThatIOException().isThrownBy(() -> ReplyStore.open(unpooled()));
    } finally {
      server.start();
    }
    assertThat(partsIn(open()).extract(TEXT).trace().attempts().get(0).fromStore()).isTrue();
  }

  @Test
  void aServerThatDoesNotAnswerIsWaitedForOnlyBriefly() throws Exception {
    partsIn(open()).extract("to load the classes before the time runs");
    Extractor<Part> parts = partsIn(open()).withTimeout(Duration.ofSeconds(9));
    try (Connection other = connect();
        Statement statement = other.createStatement()) {
      statement.execute("BEGIN; LOCK TABLE assay_replies");

      Extraction<Part> result = parts.extract(TEXT);

      assertThat(result.orElseThrow()).isEqualTo(HINGE);
      assertThat(result.trace().render()).contains("did not answer");
    }
  }

  @Test
  void aClaimLastsAsLongAsItsCall() throws Exception {
    var first = partsIn(open()).withProvider(slow).extractAsync(TEXT);
    called.await();
    var second = partsIn(open()).extractAsync(TEXT);
    Thread.sleep(6_500);
    answer.countDown();

    assertThat(second.join().orElseThrow()).isEqualTo(first.join().orElseThrow());
    assertThat(calls).hasValue(1);
  }

  @Test
  void aUserWhoMayNotCreateTablesCanUseThem() throws Exception {
    PGSimpleDataSource worker = unpooled();
    worker.setUser("worker");
    String schema = worker.getCurrentSchema();
    execute("CREATE ROLE worker LOGIN; GRANT USAGE ON SCHEMA " + schema + " TO worker");
    assertThatIOException()
        .isThrownBy(() -> ReplyStore.open(worker))
        .withMessageContaining("permission denied");
    open();
    execute(
        "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA " + schema + " TO worker");

    assertThat(partsIn(ReplyStore.open(worker)).extract(TEXT).trace().replyStoreFailure())
        .isEmpty();
  }
}
