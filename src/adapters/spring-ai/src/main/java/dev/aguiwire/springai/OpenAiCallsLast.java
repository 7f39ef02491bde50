package dev.aguiwire.springai;

import java.io.IOException;
import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Okio;
import org.springframework.ai.openai.http.okhttp.OpenAiHttpClientBuilderCustomizer;
import org.springframework.ai.openai.http.okhttp.SpringAiOpenAiHttpClient;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;

/**
 * Keeps the text that a model writes after it has begun a tool call. Spring AI's OpenAI model
 * merges all chunks from the first call to the reply's end, and drops their text. This lets such
 * text overtake the calls, which that model holds back until the end anyway.
 *
 * <p>Under Spring Boot it is an auto-configuration. Elsewhere, give an instance to {@code
 * OpenAiChatModel.Builder.httpClientBuilderCustomizer}.
 *
 * @since 1.1
 */
@AutoConfiguration
@ConditionalOnClass(
    name = "org.springframework.ai.openai.http.okhttp.OpenAiHttpClientBuilderCustomizer")
public final class OpenAiCallsLast implements OpenAiHttpClientBuilderCustomizer {
  /** Makes the customizer, which has no state. */
  public OpenAiCallsLast() {}

  @Override
  public void customize(SpringAiOpenAiHttpClient.Builder builder) {
    builder.interceptor(OpenAiCallsLast::intercept);
  }

  private static Response intercept(Interceptor.Chain chain) throws IOException {
    Response response = chain.proceed(chain.request());
    ResponseBody body = response.body();
    if (body == null
        || !chain.request().url().encodedPath().endsWith("/chat/completions")
        || !String.valueOf(body.contentType()).startsWith("text/event-stream")) {
      return response;
    }
    var reordered = Okio.buffer(new CallsLastSource(body.source()));
    return response
        .newBuilder()
        .body(ResponseBody.create(reordered, body.contentType(), -1))
        .build();
  }
}
