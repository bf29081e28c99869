package dev.assay.store;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;

/** A database of which Assay knows nothing, with connections that do not commit by themselves. */
class H2StoreTest extends StoreContract {
  private final JdbcDataSource source = new JdbcDataSource();

  H2StoreTest() {
    source.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;AUTOCOMMIT=OFF");
  }

  @Override
  ReplyStore newStore() throws IOException {
    return ReplyStore.open(source);
  }

  @Override
  Connection connect() throws SQLException {
    Connection connection = source.getConnection();
    connection.setAutoCommit(true);
    return connection;
  }
}
