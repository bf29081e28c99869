package dev.assay.internal.storage.replies;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Statements on one connection, for one thread at a time. Each is prepared once. */
public final class Sql implements AutoCloseable {
  private static final ObjectWriter ASCII = Json.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
  private static final Set<String> HAVE_ON_CONFLICT = Set.of("PostgreSQL", "SQLite");
  private static final String CONSTRAINT_VIOLATED = "23";

  public interface Row<V> {
    V read(ResultSet row) throws SQLException, IOException;
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Sql(Connection connection) {
    this.connection = connection;
  }

  /** JSON that any text column holds unchanged, whatever the database's encoding. */
  public static String text(JsonNode json) throws IOException {
    return ASCII.writeValueAsString(json);
  }

  public <V> List<V> query(String statement, Row<V> row, @Nullable Object... arguments)
      throws SQLException, IOException {
    try (ResultSet results = prepare(statement, arguments).executeQuery()) {
      List<V> rows = new ArrayList<>();
      while (results.next()) {
        rows.add(row.read(results));
      }
      return rows;
    }
  }

  /** Gives the number of rows that were changed. */
  public int update(String statement, @Nullable Object... arguments) throws SQLException {
    return prepare(statement, arguments).executeUpdate();
  }

  /** Says whether the row went in, which it does unless its key is taken. */
  public boolean insert(String statement, @Nullable Object... arguments) throws SQLException {
    if (HAVE_ON_CONFLICT.contains(product())) {
      return update(statement + " ON CONFLICT DO NOTHING", arguments) > 0;
    }
    try {
      return update(statement, arguments) > 0;
    } catch (SQLException e) {
      if (String.valueOf(e.getSQLState()).startsWith(CONSTRAINT_VIOLATED)) {
        return false;
      }
      throw e;
    }
  }

  /** Runs a statement that is not worth keeping. */
  boolean execute(String statement) throws SQLException {
    try (Statement once = connection.createStatement()) {
      return once.execute(statement);
    }
  }

  <V> V inTransaction(Database.Work<V> work) throws SQLException, IOException {
    connection.setAutoCommit(false);
    V result;
    try {
      result = work.on(this);
      connection.commit();
    } catch (SQLException | IOException | RuntimeException | Error e) {
      try {
        connection.rollback();
        connection.setAutoCommit(true);
      } catch (SQLException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
    connection.setAutoCommit(true);
    return result;
  }

  String product() throws SQLException {
    return connection.getMetaData().getDatabaseProductName();
  }

  private PreparedStatement prepare(String statement, @Nullable Object... arguments)
      throws SQLException {
    PreparedStatement ready = prepared.get(statement);
    if (ready == null) {
      ready = connection.prepareStatement(statement);
      prepared.put(statement, ready);
    }
    for (int i = 0; i < arguments.length; i++) {
      ready.setObject(i + 1, arguments[i]);
    }
    return ready;
  }

  /** Gives the connection up, and its statements with it. */
  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
