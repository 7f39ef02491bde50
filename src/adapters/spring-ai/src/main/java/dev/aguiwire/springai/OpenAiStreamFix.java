package dev.aguiwire.springai;

import org.springframework.ai.openai.http.okhttp.OpenAiHttpClientBuilderCustomizer;
import org.springframework.ai.openai.http.okhttp.SpringAiOpenAiHttpClient;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;

/**
 * Makes Spring AI's OpenAI model close a stream that is cancelled, and keep the text that follows a
 * tool call.
 *
 * <p>Under Spring Boot it is an auto-configuration. Elsewhere, give an instance to {@code
 * OpenAiChatModel.Builder.httpClientBuilderCustomizer}.
 *
 * @since 1.1
 */
@AutoConfiguration
@ConditionalOnClass(
    name = "org.springframework.ai.openai.http.okhttp.OpenAiHttpClientBuilderCustomizer")
public final class OpenAiStreamFix implements OpenAiHttpClientBuilderCustomizer {
  /** Makes the customizer, which has no state. */
  public OpenAiStreamFix() {}

  @Override
  public void customize(SpringAiOpenAiHttpClient.Builder builder) {
    builder.interceptor(new StreamInterceptor());
  }
}
