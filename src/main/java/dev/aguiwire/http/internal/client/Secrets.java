package dev.aguiwire.http.internal.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The credentials of a request, to be blanked out wherever a server echoes them. A secret becomes
 * as many asterisks, which keeps JSON and protobuf frames valid.
 */
public final class Secrets {
  private static final Pattern SENSITIVE_NAME =
      Pattern.compile(
          "auth|cookie|key|token|secret|pass|cred|sig|session|jwt|^code$",
          Pattern.CASE_INSENSITIVE);

  /** Anything shorter would match ordinary text. */
  private static final int MIN_LENGTH = 6;

  /** A browser sends every cookie of a host, and a setting such as theme=system is no secret. */
  private static final Pattern SETTING = Pattern.compile("\\s*[^=]*=[a-z]{1,9}\\s*");

  private final List<String> values;

  private Secrets(List<String> values) {
    this.values = values;
  }

  /** Returns the credentials in a URL's query and in these headers. */
  public static Secrets of(URI url, Map<String, String> headers) {
    return of(url, List.copyOf(headers.entrySet()));
  }

  /** As {@link #of(URI, Map)}, for headers whose names may come twice. */
  public static Secrets of(URI url, List<Map.Entry<String, String>> headers) {
    List<String> found = new ArrayList<>();
    headers.forEach(header -> collect(header.getKey(), header.getValue(), found));
    for (String pair : requireNonNullElse(url.getRawQuery(), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        collect(parts[0], parts[1], found);
        collect(parts[0], URLDecoder.decode(parts[1], UTF_8), found);
      }
    }
    return new Secrets(
        found.stream()
            .filter(value -> value.length() >= MIN_LENGTH)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList());
  }

  private static void collect(String name, String value, List<String> found) {
    if (name.equalsIgnoreCase("Cookie")) {
      for (String cookie : value.split(";", -1)) {
        if (!SETTING.matcher(cookie).matches() || SENSITIVE_NAME.matcher(cookie).find()) {
          found.add(cookie.substring(cookie.indexOf('=') + 1).strip());
        }
      }
    } else if (SENSITIVE_NAME.matcher(name).find()) {
      // What precedes a space is a scheme, such as Bearer.
      found.add(value.substring(value.indexOf(' ') + 1).strip());
    }
  }

  /** Returns the text with every secret blanked out. */
  public String hide(String text) {
    String hidden = text;
    for (String value : values) {
      hidden = hidden.replace(value, "*".repeat(value.length()));
    }
    return hidden;
  }

  /** Returns the bytes of a stream with every secret blanked out, also across reads. */
  public InputStream hide(InputStream source) {
    return values.isEmpty() ? source : new Hiding(source);
  }

  /** Works on ISO 8859-1 text, in which a character is a byte. */
  private final class Hiding extends BlockInputStream {
    private final InputStream source;
    private InputStream ready = InputStream.nullInputStream();
    private String held = "";

    Hiding(InputStream source) {
      this.source = source;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      while (length > 0 && ready.available() == 0) {
        int count = source.read(buffer, offset, length);
        if (count < 0 && held.isEmpty()) {
          return -1;
        }
        String text = hide(held + new String(buffer, offset, Math.max(count, 0), ISO_8859_1));
        int safe = count < 0 ? text.length() : startOfPossibleSecret(text);
        held = text.substring(safe);
        ready = new ByteArrayInputStream(text.getBytes(ISO_8859_1), 0, safe);
      }
      return length == 0 ? 0 : ready.read(buffer, offset, length);
    }

    private int startOfPossibleSecret(String text) {
      int end = text.length();
      for (int start = Math.max(0, end - values.get(0).length()); start < end; start++) {
        for (String value : values) {
          if (value.regionMatches(0, text, start, end - start)) {
            return start;
          }
        }
      }
      return end;
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
