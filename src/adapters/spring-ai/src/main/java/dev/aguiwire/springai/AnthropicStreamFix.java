package dev.aguiwire.springai;

import org.springframework.ai.anthropic.http.okhttp.AnthropicHttpClientBuilderCustomizer;
import org.springframework.ai.anthropic.http.okhttp.SpringAiAnthropicHttpClient;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;

/**
 * Makes Spring AI's Anthropic model close a stream that is cancelled.
 *
 * <p>Under Spring Boot it is an auto-configuration. Elsewhere, give an instance to {@code
 * AnthropicChatModel.Builder.httpClientBuilderCustomizer}.
 *
 * @since 1.1
 */
@AutoConfiguration
@ConditionalOnClass(
    name = "org.springframework.ai.anthropic.http.okhttp.AnthropicHttpClientBuilderCustomizer")
public final class AnthropicStreamFix implements AnthropicHttpClientBuilderCustomizer {
  /** Makes the customizer, which has no state. */
  public AnthropicStreamFix() {}

  @Override
  public void customize(SpringAiAnthropicHttpClient.Builder builder) {
    builder.interceptor(new StreamInterceptor());
  }
}
