package dev.aguiwire.cli;

import dev.aguiwire.ProtocolVersion;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The {@code --protocol} flag. */
final class ProtocolOption {
  @Option(
      names = "--protocol",
      paramLabel = "VERSION",
      order = 700,
      converter = Versions.class,
      completionCandidates = Versions.class,
      description = "The version of the protocol: 1.0 (the default) or 1.1.")
  private ProtocolVersion version = ProtocolVersion.V1_0;

  ProtocolVersion version() {
    return version;
  }

  private static final class Versions implements ITypeConverter<ProtocolVersion>, Iterable<String> {
    private static final List<ProtocolVersion> KNOWN = ProtocolVersion.known();

    @Override
    public ProtocolVersion convert(String text) {
      for (ProtocolVersion known : KNOWN) {
        if (known.toString().equals(text)) {
          return known;
        }
      }
      throw new TypeConversionException("expected one of " + KNOWN + " but was '" + text + "'");
    }

    @Override
    public Iterator<String> iterator() {
      return KNOWN.stream().map(ProtocolVersion::toString).iterator();
    }
  }
}
