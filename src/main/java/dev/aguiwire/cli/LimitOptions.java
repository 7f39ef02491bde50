package dev.aguiwire.cli;

import dev.aguiwire.codec.Limit;
import dev.aguiwire.codec.Limits;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** A flag for each {@link Limit}, made from the list of them. */
@Command
final class LimitOptions {
  private static final String UNITS = "kmg";

  private final Map<Limit, OptionSpec> options = new LinkedHashMap<>();

  void addTo(CommandSpec command) {
    for (Limit limit : Limit.all()) {
      OptionSpec option =
          OptionSpec.builder(limit.flag())
              .paramLabel("N")
              .type(Integer.class)
              .converters(new Quantity())
              .order(800 + options.size())
              .description("At most N " + limit.description() + " (" + brief(limit) + ").")
              .build();
      options.put(limit, option);
      command.addOption(option);
    }
  }

  Limits limits() {
    Limits limits = Limits.defaults();
    for (Map.Entry<Limit, OptionSpec> entry : options.entrySet()) {
      Integer value = entry.getValue().getValue();
      if (value != null) {
        limits = with(limits, entry.getKey(), value);
      }
    }
    return limits;
  }

  private static Limits with(Limits limits, Limit limit, int value) {
    try {
      return limits.with(limit, value);
    } catch (IllegalArgumentException e) {
      throw new CommandException(limit.flag() + ": " + e.getMessage());
    }
  }

  private static String brief(Limit limit) {
    int value = limit.defaultValue();
    return value % (1 << 20) == 0 ? (value >> 20) + "m" : Integer.toString(value);
  }

  /** A whole number, which k, m or g multiplies by a power of 1024, as in the JVM's own flags. */
  private static final class Quantity implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      String plain = text.toLowerCase(Locale.ROOT).replace("_", "");
      int unit = plain.isEmpty() ? 0 : UNITS.indexOf(plain.charAt(plain.length() - 1)) + 1;
      String digits = unit == 0 ? plain : plain.substring(0, plain.length() - 1);
      long value = digits.matches("\\d{1,10}") ? Long.parseLong(digits) : 0;
      if (value < 1 || value > Integer.MAX_VALUE >> (10 * unit)) {
        throw new TypeConversionException(
            "expected a number from 1 to 2147483647, such as 5000 or 128m, but was '" + text + "'");
      }
      return (int) value << (10 * unit);
    }
  }
}
