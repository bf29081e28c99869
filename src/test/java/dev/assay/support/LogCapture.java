package dev.assay.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects everything that Assay logs while it is open, DEBUG included. */
public final class LogCapture extends Handler implements AutoCloseable {
  private final Logger logger = Logger.getLogger("dev.assay");
  private final List<LogRecord> records = new CopyOnWriteArrayList<>();

  public LogCapture() {
    logger.setLevel(Level.ALL);
    logger.addHandler(this);
  }

  public List<String> warnings() {
    return messages(level -> level >= Level.INFO.intValue());
  }

  public List<String> debug() {
    return messages(level -> level < Level.INFO.intValue());
  }

  private List<String> messages(IntPredicate level) {
    return records.stream()
        .filter(record -> level.test(record.getLevel().intValue()))
        .map(LogRecord::getMessage)
        .toList();
  }

  @Override
  public void publish(LogRecord record) {
    records.add(record);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
    logger.setLevel(null);
  }
}
