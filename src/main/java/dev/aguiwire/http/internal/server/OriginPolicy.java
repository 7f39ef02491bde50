package dev.aguiwire.http.internal.server;

import dev.aguiwire.internal.Text;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which web pages may call an endpoint. Others are refused outright: leaving out the CORS headers
 * would hide the answer from the page, but only after the run had started.
 */
public final class OriginPolicy {
  private static final String ANY = "*";
  private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://[^/?#@*\\s]+");
  private static final Pattern LOOPBACK_ORIGIN =
      Pattern.compile("https?://(([a-z0-9.-]+\\.)?localhost|127(\\.\\d+){3}|\\[[0:]+1])(:\\d+)?");
  private static final Pattern HEADER_NAMES = Pattern.compile("[\\w!#$%&'*+.^`|~, -]+");

  private final Set<String> allowed;
  private final boolean loopback;

  private OriginPolicy(Set<String> allowed, boolean loopback) {
    this.allowed = allowed;
    this.loopback = loopback;
  }

  public static OriginPolicy allowing(List<String> origins) {
    return new OriginPolicy(
        Set.copyOf(origins.stream().map(OriginPolicy::asBrowsersSend).toList()), false);
  }

  private static String asBrowsersSend(String origin) {
    String plain =
        origin
            .toLowerCase(Locale.ROOT)
            .replaceFirst("/$", "")
            .replaceFirst("^(http://.*):80$", "$1")
            .replaceFirst("^(https://.*):443$", "$1");
    if (!plain.equals(ANY) && !ORIGIN.matcher(plain).matches()) {
      throw new IllegalArgumentException(
          "expected an origin such as http://localhost:5173 but was " + Text.quote(origin));
    }
    return plain;
  }

  /**
   * Returns the policy for a server that listens on loopback only. A page there counts as its own
   * only under a loopback name, since any site can point its own name at 127.0.0.1 (DNS rebinding).
   */
  public OriginPolicy onLoopback() {
    return new OriginPolicy(allowed, true);
  }

  /** Adds the CORS headers that the request has earned, or refuses it. */
  void admit(Exchange exchange) {
    exchange.setHeader("Vary", "Origin");
    String origin = exchange.request().header("Origin");
    if (origin == null) {
      return;
    }
    Map<String, String> granted = headersFor(origin);
    granted.forEach(exchange::setHeader);
    if (granted.isEmpty() && !isOwn(origin, exchange)) {
      throw new Refusal(
          403,
          "pages of "
              + Text.quote(origin)
              + " may not call this endpoint; allow them with AgentEndpoint.withAllowedOrigins,"
              + " agui.allowed-origins in Spring Boot, or --allow-origin for agui serve");
    }
  }

  /** Returns the headers that let a page read an answer, or none if its origin is not allowed. */
  public Map<String, String> headersFor(String origin) {
    if (allowed.contains(origin)) {
      return Map.of(
          "Access-Control-Allow-Origin", origin, "Access-Control-Allow-Credentials", "true");
    }
    return allowed.contains(ANY) ? Map.of("Access-Control-Allow-Origin", ANY) : Map.of();
  }

  /** Returns whether an origin has a name that only this machine can have. */
  public static boolean isLoopback(String origin) {
    return LOOPBACK_ORIGIN.matcher(origin).matches();
  }

  private boolean isOwn(String origin, Exchange exchange) {
    if (loopback && !isLoopback(origin)) {
      return false;
    }
    // The browser's own verdict survives a proxy that rewrites Host.
    String site = exchange.request().header("Sec-Fetch-Site");
    return site != null
        ? site.equals("same-origin")
        : origin.replaceFirst("^https?://", "").equalsIgnoreCase(exchange.request().header("Host"));
  }

  /** Adds the headers for a preflight that has been admitted. */
  static void describe(Exchange exchange, String methods) {
    exchange.setHeader("Access-Control-Allow-Methods", methods);
    exchange.setHeader("Access-Control-Max-Age", "600");
    String headers = exchange.request().header("Access-Control-Request-Headers");
    if (headers != null && HEADER_NAMES.matcher(headers).matches()) {
      exchange.setHeader("Access-Control-Allow-Headers", headers);
    }
  }
}
