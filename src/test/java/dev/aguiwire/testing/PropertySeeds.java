package dev.aguiwire.testing;

import java.util.concurrent.ThreadLocalRandom;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Keeps every property on a fixed seed, so that a build fails only for what changed. {@code
 * -Dseed=fresh} gives each a new one, and {@code -Dseed=N} the one that a failure printed.
 */
public final class PropertySeeds implements AroundPropertyHook {
  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) throws Throwable {
    String seed = System.getProperty("seed", context.attributes().seed().orElse("1"));
    long fresh = ThreadLocalRandom.current().nextLong();
    context.attributes().setSeed(seed.equals("fresh") ? Long.toString(fresh) : seed);
    return property.execute();
  }

  @Override
  public PropagationMode propagateTo() {
    return PropagationMode.ALL_DESCENDANTS;
  }
}
