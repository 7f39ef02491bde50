package dev.aguiwire.proxy;

import static java.util.stream.Collectors.joining;

import dev.aguiwire.http.internal.client.Decompression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * The agent at one URL. Nothing in a request or a response has a say in where a request goes. The
 * JDK's client is not used, since it changes headers and hides how a body was framed.
 */
public final class UrlUpstream extends Upstream {
  private static final int CONNECT_MILLIS = 10_000;

  private final URI url;
  private final boolean keepsHost;

  private UrlUpstream(URI url, boolean keepsHost) {
    this.url = URI.create(url.toASCIIString());
    this.keepsHost = keepsHost;
  }

  public static Upstream of(URI url) {
    return new UrlUpstream(url, false);
  }

  /** Returns a server of this process, which judges origins by the front end's {@code Host}. */
  public static Upstream ofOwn(URI url) {
    return new UrlUpstream(url, true);
  }

  @Override
  URI url() {
    return url;
  }

  @Override
  Link link(CompletableFuture<byte[]> requestBody) {
    return new Connection();
  }

  private Head addressed(Head request) {
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    Head head =
        request.withTarget(url.getRawQuery() == null ? path : path + "?" + url.getRawQuery());
    return withReadableCodings(keepsHost ? head : head.with("Host", url.getRawAuthority()));
  }

  /** A browser also offers Brotli and Zstandard, which the JDK cannot read. */
  private static Head withReadableCodings(Head request) {
    List<String> offered = request.items("Accept-Encoding");
    List<String> readable = offered.stream().filter(UrlUpstream::isReadable).toList();
    if (readable.equals(offered)) {
      return request;
    }
    Stream<String> kept = readable.isEmpty() ? Stream.of("identity") : readable.stream();
    return request.with("Accept-Encoding", kept.collect(joining(", ")));
  }

  private static boolean isReadable(String offer) {
    String coding = offer.split(";", 2)[0].strip();
    return coding.equals("identity") || Decompression.CODINGS.contains(coding);
  }

  private final class Connection implements Link {
    private final List<Socket> tried = new ArrayList<>();
    private boolean closed;
    private InputStream response = InputStream.nullInputStream();

    @Override
    public OutputStream send(Head request) throws IOException {
      boolean secure = url.getScheme().equalsIgnoreCase("https");
      int port = url.getPort() >= 0 ? url.getPort() : secure ? 443 : 80;
      Socket socket = secure ? secured(connect(port), port) : connect(port);
      response = socket.getInputStream();
      socket.getOutputStream().write(addressed(request).toBytes());
      return socket.getOutputStream();
    }

    /** Tries each address, since an agent on localhost may listen on IPv4 or on IPv6 alone. */
    private Socket connect(int port) throws IOException {
      IOException failure = new IOException("the host has no address");
      for (InetAddress address : InetAddress.getAllByName(url.getHost())) {
        Socket socket = newSocket();
        try {
          socket.connect(new InetSocketAddress(address, port), CONNECT_MILLIS);
          socket.setTcpNoDelay(true);
          return socket;
        } catch (IOException e) {
          failure = e;
        }
      }
      throw failure;
    }

    private synchronized Socket newSocket() throws IOException {
      if (closed) {
        throw new IOException("the front end hung up");
      }
      Socket socket = new Socket();
      tried.add(socket);
      return socket;
    }

    private Socket secured(Socket plain, int port) throws IOException {
      var factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
      var socket = (SSLSocket) factory.createSocket(plain, url.getHost(), port, true);
      SSLParameters parameters = socket.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      socket.setSSLParameters(parameters);
      plain.setSoTimeout(CONNECT_MILLIS);
      socket.startHandshake();
      plain.setSoTimeout(0);
      return socket;
    }

    @Override
    public InputStream response() {
      return response;
    }

    /** Closes beneath TLS, whose own close would wait for a write that is stuck. */
    @Override
    public synchronized void close() throws IOException {
      closed = true;
      for (Socket socket : tried) {
        socket.close();
      }
    }
  }
}
