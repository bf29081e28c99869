package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static jdk.net.ExtendedSocketOptions.TCP_QUICKACK;

import dev.assay.benchmark.contender.Workload;
import dev.assay.internal.support.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * Answers every chat completion with its workload's invoice. It is bare sockets, since a server's
 * own cost would count on both sides of a ratio, and flatter it.
 */
final class InvoiceServer implements AutoCloseable {
  private static final String LENGTH = "content-length:";

  private final ServerSocket listener =
      new ServerSocket(0, 4_096, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<Workload, byte[]> responses = new EnumMap<>(Workload.class);

  InvoiceServer() throws IOException {
    for (Workload workload : Workload.values()) {
      String body = completion(invoice(workload));
      String head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: ";
      responses.put(workload, (head + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
    }
    threads.execute(this::accept);
  }

  static String invoice(Workload workload) {
    String lines =
        IntStream.rangeClosed(1, workload.lines)
            .mapToObj(
                "{\"item\":\"Mooring rope, type %d\",\"quantity\":2,\"price\":12.50}"::formatted)
            .collect(joining(","));
    return """
    {"vendor":"Harbor Supply","number":"INV-2041","issued":"2026-03-04","currency":"EUR",\
    "lines":[%s],"total":%d.00,"paid":true,"note":null}\
    """
        .formatted(lines, 25 * workload.lines);
  }

  private static String completion(String content) {
    return """
    {"id":"chatcmpl-1","object":"chat.completion","created":1790000000,"model":"test-model",\
    "choices":[{"index":0,"message":{"role":"assistant","content":%s},"finish_reason":"stop"}],\
    "usage":{"prompt_tokens":400,"completion_tokens":90,"total_tokens":490}}\
    """
        .formatted(Json.quote(content));
  }

  String url(Workload workload) {
    return "http://127.0.0.1:" + listener.getLocalPort() + "/" + workload;
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        threads.execute(() -> serve(socket));
      }
    } catch (IOException closed) {
      // The benchmarks are over.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      BufferedReader in =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
      for (String start = in.readLine(); start != null; start = in.readLine()) {
        Workload workload = Workload.valueOf(start.split("/", 3)[1]);
        if (workload == Workload.LONG && socket.supportedOptions().contains(TCP_QUICKACK)) {
          socket.setOption(TCP_QUICKACK, true); // or a client that writes in pieces waits 40 ms
        }
        skipRequest(in);
        if (workload.delayMillis > 0) {
          Thread.sleep(workload.delayMillis);
        }
        socket.getOutputStream().write(responses.get(workload));
      }
    } catch (IOException | InterruptedException hungUp) {
      // A client that wanted an answer fails, and says so.
    }
  }

  private static void skipRequest(BufferedReader in) throws IOException {
    long length = 0;
    for (String header = in.readLine();
        header != null && !header.isEmpty();
        header = in.readLine()) {
      if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
        length = Long.parseLong(header.substring(LENGTH.length()).strip());
      }
    }
    if (in.skip(length) < length) {
      throw new IOException("The request was cut off");
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
