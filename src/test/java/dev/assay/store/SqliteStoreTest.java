package dev.assay.store;

import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("replies.db");
  }

  @Override
  ReplyStore newStore() throws IOException {
    return ReplyStore.open(file());
  }

  @Override
  Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file() + "?busy_timeout=60000");
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  /** Not the index in shared memory, since reading that would drop SQLite's locks on it. */
  private String onDisk() throws IOException {
    return Files.readString(file(), ISO_8859_1)
        + Files.readString(folder.resolve("replies.db-wal"), ISO_8859_1);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheOwnerCanReadItsFiles() throws IOException {
    Files.createFile(file());
    Files.setPosixFilePermissions(file(), PosixFilePermissions.fromString("rw-r--r--"));
    partsIn(open()).extract(TEXT);

    assertThat(files()).hasSize(3);
    for (Path each : files()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(each)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void itHoldsNoPromptNoSecretAndNothingThatWasDeleted() throws IOException {
    ReplyStore store = open();
    try (var server = ModelServer.replying(GOOD, GOOD.replace("hinge", "latch"))) {
      Extractor<Part> parts =
          partsIn(store)
              .withInstructions("private words")
              .withProvider(
                  server
                      .provider()
                      .withApiKey("secret-key")
                      .withExtraBody("{\"user\":\"secret\"}"));
      List<String> keys = parts.extract("a private letter").trace().replyKeys();
      parts.extract("another");
      assertThat(onDisk()).contains("hinge").doesNotContain("private", "secret");

      store.forget(keys);
      assertThat(onDisk()).contains("latch").doesNotContain("hinge");
      store.expireOlderThan(Duration.ZERO);
      assertThat(onDisk()).doesNotContain("latch");
    }
  }

  @Test
  void aFileThatStaysLockedIsWaitedForOnlyBriefly() throws Exception {
    partsIn(open()).extract("to load the classes before the time runs");
    Extractor<Part> parts = partsIn(open()).withTimeout(Duration.ofSeconds(9));
    try (Connection other = connect();
        Statement statement = other.createStatement()) {
      statement.execute("BEGIN EXCLUSIVE");

      Extraction<Part> result = parts.extract(TEXT);

      assertThat(result.orElseThrow()).isEqualTo(HINGE);
      assertThat(result.trace().render()).contains("stayed locked");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anyNameWillDoAndFoldersAreMade() throws IOException {
    Path odd = folder.resolve("new folder").resolve("100% #1?mode=memory&x.db");
    for (int i = 0; i < 2; i++) {
      try (ReplyStore store = ReplyStore.open(odd)) {
        partsIn(store).extract(TEXT);
      }
    }

    assertThat(calls).hasValue(1);
    assertThat(odd).isNotEmptyFile();
  }

  @Test
  void whatIsNoDatabaseIsRefusedAndLeftAsItWas() throws IOException {
    String notes = "Some notes, which are not to be lost.\n".repeat(10);
    Files.writeString(file(), notes);

    assertThatIOException()
        .isThrownBy(this::open)
        .withMessageContainingAll(file().toString(), "not a database");
    assertThat(file()).hasContent(notes);
    assertThatIOException()
        .isThrownBy(() -> ReplyStore.open(folder))
        .withMessageContaining("is a folder");
  }

  @Test
  void aMissingDriverIsNamed() throws Exception {
    URL[] assayAlone = {ReplyStore.class.getProtectionDomain().getCodeSource().getLocation()};
    try (var loader = new URLClassLoader(assayAlone, ClassLoader.getPlatformClassLoader())) {
      var open = loader.loadClass(ReplyStore.class.getName()).getMethod("open", Path.class);

      assertThatThrownBy(() -> open.invoke(null, file()))
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("org.xerial:sqlite-jdbc");
    }
    assertThat(file()).doesNotExist();
  }
}
