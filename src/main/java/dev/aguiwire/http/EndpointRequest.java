package dev.aguiwire.http;

import dev.aguiwire.http.internal.server.RequestHead;
import java.security.Principal;
import java.util.Optional;

/**
 * The head of a request, as an {@link AgentEndpoint.Authenticator} or a {@linkplain
 * AgentEndpoint#relayingPerRequest relay} sees it. It is valid only during that call.
 */
public final class EndpointRequest {
  private final RequestHead head;

  EndpointRequest(RequestHead head) {
    this.head = head;
  }

  /** Returns the method, such as {@code POST}. */
  public String method() {
    return head.method();
  }

  /** Returns the path as it was sent, not decoded. */
  public String path() {
    return head.path();
  }

  /** Returns a header, whatever the case of its name. Repeated values are joined with commas. */
  public Optional<String> header(String name) {
    return Optional.ofNullable(head.header(name));
  }

  /** Returns the first value of a query parameter, decoded. */
  public Optional<String> queryParameter(String name) {
    return head.queryParameter(name);
  }

  /** Returns the token of an {@code Authorization: Bearer} header. */
  public Optional<String> bearerToken() {
    String scheme = "Bearer ";
    return header("Authorization")
        .filter(value -> value.regionMatches(true, 0, scheme, 0, scheme.length()))
        .map(value -> value.substring(scheme.length()).strip());
  }

  /** Returns the user whom the server or servlet container has already authenticated. */
  public Optional<Principal> userPrincipal() {
    return head.principal();
  }
}
