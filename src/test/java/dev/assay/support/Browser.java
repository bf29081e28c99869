package dev.assay.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, by the WebDriver protocol of the {@code chromedriver} on the path. */
public final class Browser implements AutoCloseable {
  public static final String ENTER = "\uE007";
  public static final String TAB = "\uE004";
  public static final String BACKSPACE = "\uE003";
  public static final String UP = "\uE013";
  public static final String DOWN = "\uE015";
  public static final String SHIFT = "\uE008";
  public static final String CONTROL = "\uE009";
  public static final String ALT = "\uE00A";

  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");
  private static final String FLAGS =
      "--headless --window-size=1366,860 --disable-gpu --disable-quic --no-first-run"
          + " --disable-background-networking --disable-component-update --disable-sync"
          + " --disable-dev-shm-usage";

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private final Path downloads;
  private String address;

  public Browser(Path folder) throws IOException {
    downloads = Files.createDirectories(folder.resolve("downloads"));
    List<String> flags = new ArrayList<>(List.of(FLAGS.split(" ")));
    flags.add("--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    Map<String, ?> preferences =
        Map.of(
            "download.default_directory",
            downloads.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1);
    Map<String, ?> options = Map.of("args", flags, "prefs", preferences);
    Map<String, ?> wanted =
        Map.of("goog:chromeOptions", options, "goog:loggingPrefs", Map.of("browser", "WARNING"));
    driver =
        new ProcessBuilder("chromedriver", "--port=0")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      address = "http://127.0.0.1:" + portIn(driver.inputReader()) + "/session";
      JsonNode session = post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)));
      address += "/" + session.get("sessionId").asText();
    } catch (IOException | RuntimeException e) {
      driver.destroy();
      throw e;
    }
  }

  private static String portIn(BufferedReader output) throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      Matcher started = STARTED.matcher(line);
      if (started.find()) {
        return started.group(1);
      }
    }
    throw new IOException("chromedriver ended before it listened");
  }

  public void open(Path page) {
    post("/url", Map.of("url", page.toUri().toString()));
  }

  public void reload() {
    post("/refresh", Map.of());
  }

  /** Presses each key in turn, wherever the focus is. */
  public Browser type(String keys) {
    List<Map<String, String>> actions = new ArrayList<>();
    keys.codePoints().mapToObj(Character::toString).forEach(key -> actions.addAll(press(key)));
    return perform(actions);
  }

  /** Presses a key while another is held. */
  public Browser chord(String held, String key) {
    List<Map<String, String>> actions = new ArrayList<>(press(held));
    actions.addAll(1, press(key));
    return perform(actions);
  }

  private static List<Map<String, String>> press(String key) {
    return List.of(Map.of("type", "keyDown", "value", key), Map.of("type", "keyUp", "value", key));
  }

  private Browser perform(List<Map<String, String>> actions) {
    Map<String, ?> keyboard = Map.of("type", "key", "id", "keyboard", "actions", actions);
    post("/actions", Map.of("actions", List.of(keyboard)));
    return this;
  }

  public void click(String selector) {
    JsonNode found = post("/element", Map.of("using", "css selector", "value", selector));
    post("/element/" + found.elements().next().asText() + "/click", Map.of());
  }

  public JsonNode evaluate(String expression, Object... arguments) {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", arguments));
  }

  /** The value or the text of each element that has any. */
  public List<String> texts(String selector) {
    JsonNode texts =
        evaluate(
            "[...document.querySelectorAll(arguments[0])]"
                + ".map(e => e.matches('textarea, select') ? e.value : e.textContent)",
            selector);
    return Json.elements(texts).map(JsonNode::asText).filter(text -> !text.isEmpty()).toList();
  }

  /** The warnings and errors since the last call, breaches of the page's policy included. */
  public List<String> complaints() {
    return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  /** Waits for a download, which takes its name only once it is whole, and moves it. */
  public Path takeDownload(String name, Path target) throws IOException, InterruptedException {
    Path file = downloads.resolve(name);
    while (file.toFile().length() == 0) {
      Thread.sleep(10);
    }
    return Files.write(target, take(file));
  }

  private static byte[] take(Path file) throws IOException {
    byte[] content = Files.readAllBytes(file);
    Files.delete(file);
    return content;
  }

  public void screenshot(Path file) throws IOException {
    String png = send(request("/screenshot").GET()).asText();
    Files.createDirectories(file.getParent());
    Files.write(file, Base64.getDecoder().decode(png));
  }

  private JsonNode post(String path, Map<String, ?> body) {
    return send(
        request(path).POST(HttpRequest.BodyPublishers.ofString(Json.tree(body).toString())));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(address + path));
  }

  private JsonNode send(HttpRequest.Builder request) {
    try {
      var response = http.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
      JsonNode value = Json.read(response.body()).path("value");
      if (response.statusCode() != 200) {
        throw new IllegalStateException(value.path("message").asText());
      }
      return value;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      send(request("").DELETE());
    } finally {
      driver.descendants().forEach(ProcessHandle::destroy);
      driver.destroy();
    }
  }
}
