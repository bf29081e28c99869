package dev.assay.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;

/**
 * HTTP/2 over TLS on loopback, frame by frame, so that a test can act in the middle of an upload
 * and see a broken frame. Like any real server, it drops a connection that breaks the protocol.
 */
final class Http2Server implements AutoCloseable {
  private static final int DATA = 0;
  private static final int HEADERS = 1;
  private static final int RESET = 3;
  private static final int SETTINGS = 4;
  private static final int PING = 6;
  private static final int GO_AWAY = 7;
  private static final int WINDOW_UPDATE = 8;
  private static final int END_STREAM = 1;
  private static final int ACK = 1;
  private static final int END_HEADERS = 4;
  private static final int LARGEST_FRAME = 16_384;
  private static final byte[] STATUS_200 = {(byte) 0x88};
  private static final String PASSWORD = "for-tests";

  /** A request that has arrived whole. */
  record Arrival(String body, OutputStream out, int stream) {
    void answer(String text, boolean ends) {
      try {
        write(out, HEADERS, END_HEADERS, stream, STATUS_200);
        write(out, DATA, ends ? END_STREAM : 0, stream, text.getBytes(UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  final Queue<Socket> connections = new ConcurrentLinkedQueue<>();
  final Queue<String> violations = new ConcurrentLinkedQueue<>();
  final AtomicInteger uploadsCutShort = new AtomicInteger();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final SSLContext tls = SSLContext.getInstance("TLS");
  private final X509TrustManager trust;
  private final SSLServerSocket listener;
  private final Consumer<String> onFirstFrame;
  private final Consumer<Arrival> onArrival;

  Http2Server(Path folder, Consumer<String> onFirstFrame, Consumer<Arrival> onArrival)
      throws IOException, GeneralSecurityException, InterruptedException {
    this.onFirstFrame = onFirstFrame;
    this.onArrival = onArrival;
    KeyStore store = selfSigned(folder.resolve("loopback.p12"));
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    var trusted = TrustManagerFactory.getInstance("PKIX");
    trusted.init(store);
    trust = (X509TrustManager) trusted.getTrustManagers()[0];
    tls.init(keys.getKeyManagers(), trusted.getTrustManagers(), null);
    listener =
        (SSLServerSocket)
            tls.getServerSocketFactory()
                .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
    threads.execute(this::accept);
  }

  private static KeyStore selfSigned(Path file)
      throws IOException, GeneralSecurityException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=loopback"));
    command.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD));
    command.addAll(List.of("-keystore", file.toString()));
    Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
    assertThat(keytool.waitFor()).as(said).isZero();
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }

  OkHttpClient.Builder client() {
    return new OkHttpClient.Builder().sslSocketFactory(tls.getSocketFactory(), trust);
  }

  HttpProvider provider(OkHttpClient.Builder client) {
    return Providers.openAiCompatible("https://127.0.0.1:" + listener.getLocalPort(), "m")
        .withHttpClient(OkHttpAdapter.of(client.build()));
  }

  private void accept() {
    try {
      while (true) {
        SSLSocket socket = (SSLSocket) listener.accept();
        socket.setTcpNoDelay(true);
        socket.setHandshakeApplicationProtocolSelector((unused, offered) -> "h2");
        connections.add(socket);
        threads.execute(() -> serve(socket));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      readFrames(new DataInputStream(socket.getInputStream()), socket.getOutputStream());
    } catch (ProtocolException e) {
      violations.add(e.getMessage());
    } catch (IOException ended) {
      // One side hung up.
    }
  }

  private void readFrames(DataInputStream in, OutputStream out) throws IOException {
    in.skipNBytes("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".length());
    write(out, SETTINGS, 0, 0, new byte[0]);
    write(out, WINDOW_UPDATE, 0, 0, number(2_000_000_000));
    Map<Integer, ByteArrayOutputStream> uploads = new HashMap<>();
    while (true) {
      int head = in.readInt();
      int length = head >>> 8;
      int flags = in.readUnsignedByte();
      int stream = in.readInt();
      if (length > LARGEST_FRAME) {
        throw new ProtocolException("a frame of " + length + " bytes");
      }
      byte[] payload = in.readNBytes(length);
      switch (head & 0xff) {
        case HEADERS -> uploads.put(stream, new ByteArrayOutputStream());
        case DATA -> {
          // What was on its way when the stream was reset is dropped.
          ByteArrayOutputStream body = uploads.get(stream);
          if (body != null) {
            if (body.size() == 0) {
              onFirstFrame.accept(new String(payload, UTF_8));
            }
            body.write(payload);
            if ((flags & END_STREAM) != 0) {
              onArrival.accept(new Arrival(uploads.remove(stream).toString(UTF_8), out, stream));
            } else if (length > 0) {
              write(out, WINDOW_UPDATE, 0, stream, number(length));
            }
          }
        }
        case RESET -> uploadsCutShort.addAndGet(uploads.remove(stream) == null ? 0 : 1);
        case SETTINGS -> {
          if (flags != ACK) {
            write(out, SETTINGS, ACK, 0, new byte[0]);
          }
        }
        case PING -> write(out, PING, ACK, 0, payload);
        case WINDOW_UPDATE, GO_AWAY -> {}
        default -> throw new ProtocolException("a frame of type " + (head & 0xff));
      }
    }
  }

  private static byte[] number(int value) {
    return ByteBuffer.allocate(4).putInt(value).array();
  }

  /** One write to a TLS socket is atomic, so frames from several threads do not mix. */
  private static void write(OutputStream out, int type, int flags, int stream, byte[] payload)
      throws IOException {
    out.write(
        ByteBuffer.allocate(9 + payload.length)
            .putInt(payload.length << 8 | type)
            .put((byte) flags)
            .putInt(stream)
            .put(payload)
            .array());
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
    for (Socket socket : connections) {
      socket.close();
    }
  }
}
