package dev.aguiwire.springai;

import java.io.IOException;
import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Okio;
import okio.Source;

/** Puts the two fixes around a model's event stream, and leaves other responses alone. */
final class StreamInterceptor implements Interceptor {
  @Override
  public Response intercept(Chain chain) throws IOException {
    Response response = chain.proceed(chain.request());
    ResponseBody body = response.body();
    if (body == null || !String.valueOf(body.contentType()).startsWith("text/event-stream")) {
      return response;
    }
    Source events =
        chain.request().url().encodedPath().endsWith("/chat/completions")
            ? new CallsLastSource(body.source())
            : body.source();
    var fixed = Okio.buffer(new CancellingSource(events, chain.call()));
    return response.newBuilder().body(ResponseBody.create(fixed, body.contentType(), -1)).build();
  }
}
