package dev.assay.internal.wire.http;

import dev.assay.internal.support.Workers;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import okhttp3.Dns;

/** Looks names up on another thread, as neither an interrupt nor a cancel stops a resolver. */
record InterruptibleDns(Dns resolver) implements Dns {
  @Override
  public List<InetAddress> lookup(String host) throws UnknownHostException {
    FutureTask<List<InetAddress>> lookup = new FutureTask<>(() -> resolver.lookup(host));
    Workers.start(lookup);
    try {
      return lookup.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw unknown(host, e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof UnknownHostException unknown ? unknown : unknown(host, e);
    }
  }

  private static UnknownHostException unknown(String host, Exception cause) {
    return (UnknownHostException) new UnknownHostException(host).initCause(cause);
  }
}
