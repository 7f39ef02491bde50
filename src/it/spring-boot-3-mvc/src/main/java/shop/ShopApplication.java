package shop;

import dev.aguiwire.run.RunOptions;
import java.security.SecureRandom;
import java.util.Base64;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShopApplication {
  public static void main(String[] args) {
    SpringApplication.run(ShopApplication.class, args);
  }

  /**
   * Approvals are signed with {@code shop.approval-key}, 32 bytes in Base64. Without one, a
   * question can be answered only until this process ends.
   */
  @Bean
  RunOptions runOptions(@Value("${shop.approval-key:}") String configured) {
    byte[] key = Base64.getDecoder().decode(configured);
    if (key.length == 0) {
      key = new byte[32];
      new SecureRandom().nextBytes(key);
    }
    return RunOptions.defaults().withApprovalKey(key);
  }
}
