package dev.assay.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A socket on loopback that misbehaves in ways no HTTP library allows, and counts connections. */
final class FaultyServer implements AutoCloseable {
  /** What the server does once it has read a request. */
  interface Fault {
    void inflict(Socket socket) throws IOException, InterruptedException;
  }

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final AtomicInteger requests = new AtomicInteger();

  FaultyServer(Fault fault) throws IOException {
    threads.execute(() -> accept(fault));
  }

  static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  private void accept(Fault fault) {
    try {
      while (true) {
        Socket socket = listener.accept();
        open.add(socket);
        threads.execute(() -> serve(socket, fault));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  /** Holds the connection until the client or the fault closes it. */
  private void serve(Socket socket, Fault fault) {
    try (socket) {
      var in =
          new BufferedReader(
              new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1));
      long length = 0;
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("Content-Length: ")) {
          length = Long.parseLong(line.substring("Content-Length: ".length()));
        } else if (line.isEmpty() && in.skip(length) == length) {
          requests.incrementAndGet();
          fault.inflict(socket);
        }
      }
    } catch (IOException | InterruptedException ended) {
      // One side hung up.
    } finally {
      open.remove(socket);
    }
  }

  HttpProvider provider() {
    return Providers.openAiCompatible("http://127.0.0.1:" + listener.getLocalPort(), "m");
  }

  int requests() {
    return requests.get();
  }

  int openConnections() {
    return open.size();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
    for (Socket socket : open) {
      socket.close();
    }
  }
}
