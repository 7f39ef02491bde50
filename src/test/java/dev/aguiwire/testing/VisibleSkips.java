package dev.aguiwire.testing;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.TestAbortedException;

/**
 * Turns a test factory that is skipped into one skipped test, named for the reason. Surefire counts
 * only tests, so it would report the class as 0 run and 0 skipped. It applies to every class.
 */
public final class VisibleSkips implements InvocationInterceptor {
  @Override
  @SuppressWarnings("unchecked") // JUnit takes a stream of tests from any factory.
  public <T> T interceptTestFactoryMethod(
      Invocation<T> factory, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    try {
      return factory.proceed();
    } catch (TestAbortedException skipped) {
      return (T)
          Stream.of(
              dynamicTest(
                  skipped.getMessage(),
                  () -> {
                    throw skipped;
                  }));
    }
  }
}
