package dev.aguiwire.host;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/** A pool that counts the statements of its borrowers, and lets a test come between them. */
final class WatchedPool {
  /** What a test does on the borrower's thread. */
  interface Hook {
    void run() throws Throwable;
  }

  final AtomicLong statements = new AtomicLong();
  volatile Hook beforeLending = () -> {};
  volatile Hook beforeCommit = () -> {};
  volatile Hook afterCommit = () -> {};

  private final DataSource pool;

  WatchedPool(DataSource pool) {
    this.pool = pool;
  }

  static boolean isOn(String thread) {
    return Thread.currentThread().getName().equals(thread);
  }

  DataSource source() {
    return (DataSource)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) -> {
              if (!method.getName().equals("getConnection")) {
                return call(pool, method, arguments);
              }
              beforeLending.run();
              return watched(pool.getConnection());
            });
  }

  private Object watched(Connection connection) {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {Connection.class},
        (proxy, method, arguments) -> {
          boolean commits = method.getName().equals("commit");
          if (commits) {
            beforeCommit.run();
          } else if (method.getName().endsWith("Statement")) {
            statements.incrementAndGet();
          }
          Object result = call(connection, method, arguments);
          if (commits) {
            afterCommit.run();
          }
          return result;
        });
  }

  private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
